function (given) {
'use strict';
let result;
function keepOpener(){if(!("document"in globalThis))return;const{apply}=Reflect;const{open}=globalThis;const{requestSubmit}=HTMLFormElement.prototype;function takeOver(event,path){for(const node of path){
const submits=(node instanceof HTMLButtonElement||node instanceof HTMLInputElement)&&/^(submit|image)$/.test(node.type);if(submits&&node.form&&event.type==="click"){event.preventDefault();return apply(
requestSubmit,node.form,[node])}if((node instanceof HTMLAnchorElement||node instanceof HTMLAreaElement)&&/^https?:/.test(node.href)){if(node.hasAttribute("download")||node.isContentEditable)return;event.
preventDefault();return apply(open,globalThis,[node.href,"_blank",node.relList.contains("noreferrer")?"noreferrer":"noopener"])}}}function watch(event){const isMiddle=event.button===1;const hasModifier=event.
shiftKey||(navigator.platform.startsWith("Mac")?event.metaKey:event.ctrlKey);if(!isMiddle&&!(hasModifier&&event.type==="click"))return;const path=event.composedPath();const done=new AbortController;setTimeout(
()=>done.abort());const last=seen=>{if(seen!==event||!(event.cancelBubble||event.currentTarget===(event.bubbles?path.at(-1):path[0])))return;done.abort();if(!event.defaultPrevented&&event.cancelable)takeOver(
event,path)};for(const node of path)node.addEventListener(event.type,last,{signal:done.signal})}addEventListener("click",watch,true);addEventListener("auxclick",watch,true)}function wrap(owner,name,around){if(typeof owner?.[name]==="function")owner[name]=new Proxy(owner[name],{apply:around})}function hintRequests(post,currentTimer){const{apply}=Reflect;const{Request,URL}=globalThis;const opened=new WeakMap;function hint(method,address,beacon){if(typeof method!=="string"||/^(GET|HEAD)$/i.test(
method)||!(beacon||currentTimer()))return;const url=(typeof address==="string"||address instanceof URL)&&URL.parse(address,globalThis.document?.baseURI??location.href);if(url)post({request:{method:method.
toUpperCase(),url:url.href,beacon}})}wrap(globalThis,"fetch",(original,self,args)=>{const[input,init]=args;const request=input instanceof Request?input:null;hint(init?.method??request?.method,request?.
url??input,Boolean(init?.keepalive??request?.keepalive));return apply(original,self,args)});wrap(globalThis.Navigator?.prototype,"sendBeacon",(original,self,args)=>{hint("POST",args[0],true);return apply(
original,self,args)});wrap(globalThis.XMLHttpRequest?.prototype,"open",(original,self,args)=>{apply(original,self,args);opened.set(self,args)});wrap(globalThis.XMLHttpRequest?.prototype,"send",(original,self,args)=>{
const[method,address]=opened.get(self)??[];hint(method,address,false);return apply(original,self,args)})}function withholdSharedWorkers(){const{apply}=Reflect;const{DOMException,Promise:Promise2,URL}=globalThis;const refusal=()=>new DOMException("Tabwarden's policy keeps this tab from using a service wor\
ker.","SecurityError");const prototypeOf=name=>Reflect.get(globalThis,name)?.prototype;Reflect.deleteProperty(globalThis,"SharedWorker");wrap(prototypeOf("ServiceWorker"),"postMessage",()=>{throw refusal()});
for(const[type,method]of[["SyncManager","register"],["PeriodicSyncManager","register"],["BackgroundFetchManager","fetch"]]){wrap(prototypeOf(type),method,()=>Promise2.reject(refusal()))}const container=prototypeOf(
"ServiceWorkerContainer");const getRegistration=container?.getRegistration;wrap(container,"register",async(_,self,[script,options])=>{const base=globalThis.document?.baseURI??location.href;const scope=new URL(
options?.scope??new URL("./",new URL(script,base)),base).href;const installed=await apply(getRegistration,self,[scope]);if(installed?.scope!==scope)throw refusal();return installed})}var MICROTASK_TURNS=24;var MIN_BEAT_MS=100;var RESET_MS=2e3;var MAX_FIRED=200;var CALM_MS=1e3;var currentEvent=Object.getOwnPropertyDescriptor(globalThis,"event")?.get?.bind(globalThis);function isInInputEvent(){
const event=currentEvent?.();return event?.isTrusted===true&&/^(pointer|mouse|touch|key|drag|drop|(dbl)?click|(before)?input|change|submit|paste)/.test(event.type)}function watchTimers(){const{apply}=Reflect;
const{toString}=Function.prototype;const now=performance.now.bind(performance);let running=null;const fired=new Map;let lastInput=-Infinity;async function enter(chain){running=chain;for(let turn=0;turn<
MICROTASK_TURNS;turn++)await null;if(running===chain)running=null}function chainFor(key,delay){const last=fired.get(key);fired.delete(key);if(running)return{...running,key,repeats:running.repeats||running.
key===key&&delay>=MIN_BEAT_MS};const goesOn=last&&delay>=MIN_BEAT_MS&&now()-last.at<RESET_MS&&(last.at>lastInput||last.isOwn)&&!isInInputEvent();return goesOn?{set:last.set,key,repeats:true,isOwn:true}:
{set:now(),key,repeats:false,isOwn:now()-lastInput>CALM_MS}}if("document"in globalThis){for(const type of["pointerup","keydown","input","drop"])addEventListener(type,()=>lastInput=now(),{capture:true,
passive:true})}for(const name of["setTimeout","setInterval"]){wrap(globalThis,name,(original,self,args)=>{const[callback,wait,...rest]=args;if(typeof callback!=="function")return apply(original,self,args);
const delay=typeof wait==="number"?wait:0;let chain=chainFor(delay<MIN_BEAT_MS?"":`${delay} ${apply(toString,callback,[]).slice(0,80)}`,delay);const fire=function(...given2){if(fired.size>MAX_FIRED)fired.
clear();fired.set(chain.key,{...chain,at:now()});enter(chain);chain={...chain,repeats:true};return apply(callback,this,given2)};return apply(original,self,[fire,wait,...rest])})}return()=>running&&{age:now()-
running.set,repeats:running.repeats}}var MAX_TEXT=256<<10;var OPEN=1;function watchSockets(post,holds){const{apply}=Reflect;const world=Math.random().toString(36).slice(2);let count=0;const waiting=new Map;const closing=new WeakMap;const isWaiting=socket=>[
...waiting.values()].some(each=>each.socket===socket);function show(socket,data,answer){const id=`${world}-${++count}`;if(holds)waiting.set(id,{socket,answer});const isText=typeof data==="string";const isLong=isText&&
data.length>MAX_TEXT;post({message:{id,url:socket.url,protocol:socket.protocol??"",text:isText&&!isLong?data.toWellFormed():null,isLong,inInputEvent:isInInputEvent()}});if(!holds)answer(true)}wrap(globalThis.
WebSocket?.prototype,"send",(original,socket,args)=>{if(args.length===0||socket?.readyState!==OPEN)return apply(original,socket,args);if(closing.has(socket))return;const data=holds?frozen(args[0]):args[0];
show(socket,data,allowed=>allowed&&apply(original,socket,[data]))});wrap(globalThis.WebSocket?.prototype,"close",(original,socket,args)=>{if(!isWaiting(socket))return apply(original,socket,args);closing.
set(socket,()=>apply(original,socket,args))});const streams=Reflect.get(globalThis,"WebSocketStream");const opened=streams&&Object.getOwnPropertyDescriptor(streams.prototype,"opened");const infos=new WeakMap;
if(opened){wrap(opened,"get",(original,socket,args)=>{const known=infos.get(socket)??apply(original,socket,args).then(info=>{const writer=info.writable.getWriter();async function write(chunk){const data=frozen(
chunk);if(await new Promise(resolve=>show(socket,data,resolve)))await writer.write(data)}return{...info,writable:new WritableStream({write,close:()=>writer.close(),abort:reason=>writer.abort(reason)})}});
infos.set(socket,known);return known});Object.defineProperty(streams.prototype,"opened",opened)}return(id,allowed)=>{const held=waiting.get(id);waiting.delete(id);if(!held)return false;const isOpen=(Reflect.
get(held.socket,"readyState")??OPEN)===OPEN;held.answer(allowed&&isOpen);if(closing.has(held.socket)&&!isWaiting(held.socket))closing.get(held.socket)?.();return isOpen}}function frozen(data){if(ArrayBuffer.
isView(data))return new Uint8Array(data.buffer,data.byteOffset,data.byteLength).slice();const tag=Object.prototype.toString.call(data);if(tag==="[object ArrayBuffer]")return data.slice(0);return/^\[object (Blob|File)\]$/.
test(tag)?data:`${data}`}function install({name,holds,isBesideUser}){const answerName=`${name}_answer`;if(Object.hasOwn(globalThis,answerName))return;const{stringify}=JSON;let binding;function takeBinding(){binding??=Reflect.
get(globalThis,name);Reflect.deleteProperty(globalThis,name)}takeBinding();if(isBesideUser){withholdSharedWorkers();keepOpener()}const currentTimer=watchTimers();function post(fields){takeBinding();binding?.(
stringify({...fields,timer:currentTimer()}))}hintRequests(post,currentTimer);Object.defineProperty(globalThis,answerName,{value:watchSockets(post,holds)})}result=install(given);
return result;
}
