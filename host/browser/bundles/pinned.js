function (given) {
'use strict';
let result;
var UNCHECKED_CHANNELS=["WebSocket","WebSocketStream","WebTransport","RTCPeerConnection","webkitRTCPeerConnection"];var SCHEDULERS=["setTimeout","setInterval","requestAnimationFrame","requestIdleCallb\
ack"];function install({maxBytes,maxElements}){const{parse,stringify}=JSON;const stopped=new AbortController;let returned=[];for(const name of UNCHECKED_CHANNELS)Reflect.deleteProperty(globalThis,name);
if(matchMedia("(scripting: none)").matches)replaceTimers();endWaitsAt(stopped.signal);async function run(script,json,...elements){const value=await script(parse(json),elements);const indexes=new Map;const text=stringify(
value??null,(_,item)=>{if(item instanceof NodeList||item instanceof HTMLCollection||item instanceof Set)return[...item];if(item instanceof Element&&item.isConnected&&item.ownerDocument===document){if(!indexes.
has(item))indexes.set(item,indexes.size);return{$element:indexes.get(item)}}const isNode=item instanceof Node||!(item instanceof Object)&&item?.nodeType;return isNode?null:item})??"null";returned=[...indexes.
keys()].slice(0,maxElements+1);return text.length>maxBytes?" ".repeat(maxBytes+1):text}const api={run,returned:()=>returned.splice(0),openRoots:(...roots)=>roots.forEach(root=>Reflect.defineProperty(root.
host,"shadowRoot",{value:root})),stop:()=>stopped.abort()};Object.defineProperty(globalThis,"tabwarden",{value:Object.freeze(api)})}function replaceTimers(){const{scheduler}=globalThis;const pending=new Set;
let lastId=0;const timer=repeats=>(callback,delay=0,...given2)=>{const id=++lastId;const post=()=>scheduler.postTask(fire,{delay:Math.max(0,Number(delay)||0)});function fire(){if(!(repeats?pending.has(
id):pending.delete(id)))return;if(repeats)post();callback(...given2)}pending.add(id);post();return id};const clear=id=>void pending.delete(id);Object.assign(globalThis,{setTimeout:timer(false),setInterval:timer(
true),clearTimeout:clear,clearInterval:clear})}function endWaitsAt(signal){for(const name of SCHEDULERS){const schedule=Reflect.get(globalThis,name).bind(globalThis);Reflect.set(globalThis,name,(callback,...rest)=>{
const id=schedule((...given2)=>{if(!signal.aborted)callback(...given2);else if(name==="setInterval")clearInterval(id)},...rest);return id})}const send=fetch.bind(globalThis);globalThis.fetch=(input,options)=>signal.
aborted?new Promise(()=>{}):send(input,options)}result=install(given);
return result;
}
