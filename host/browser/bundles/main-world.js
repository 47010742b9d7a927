function (given) {
'use strict';
let result;
function wrap(owner,name,around){if(typeof owner?.[name]==="function")owner[name]=new Proxy(owner[name],{apply:around})}function hookClipboard(hint){const{apply}=Reflect;wrap(globalThis.Clipboard?.prototype,"writeText",(original,self,args)=>{if(typeof args[0]==="string")hint("copied",args[0]);return apply(original,self,
args)})}var LIBRARIES=[codeMirror6,codeMirror5,ace,monaco];function hookEditors(hint,channel){const{parse,stringify}=JSON;function answer(event){event.stopImmediatePropagation();const[root]=event.composedPath();
try{const model=LIBRARIES.map(library=>library(root)).find(Boolean);if(!model)return;const{command,text}=parse(Reflect.get(event,"detail"));if(command)model[command](text);hint("editor-model",stringify(
{text:model.text(),topLine:model.topLine(),isReadOnly:model.isReadOnly()}))}catch{}}addEventListener(`${channel}-editor`,answer);wrap(Element.prototype,"attachShadow",(original,self,args)=>{const root=Reflect.
apply(original,self,args);if(root.mode==="closed")root.addEventListener(`${channel}-editor`,answer);return root})}function codeMirror6(root){const content=root.matches(".cm-editor")&&root.querySelector(
".cm-content");const view=content.cmTile?.view??content.cmView?.view;return view&&{text:()=>view.state.doc.toString(),topLine(){const hidden=Math.max(0,view.scrollDOM.getBoundingClientRect().top)-view.
documentTop;return view.state.doc.lineAt(view.lineBlockAtHeight(Math.max(0,hidden)).from).number},isReadOnly:()=>view.state.readOnly||!content.isContentEditable,selectAll:()=>view.dispatch({selection:{
anchor:0,head:view.state.doc.length},userEvent:"select"}),moveToEnd:()=>view.dispatch({selection:{anchor:view.state.doc.length},userEvent:"select"}),replaceAll:insert=>view.dispatch({changes:{from:0,to:view.
state.doc.length,insert},userEvent:"input"})}}function codeMirror5({CodeMirror:editor}){return editor&&{text:()=>editor.getValue("\n"),topLine:()=>editor.lineAtHeight(editor.getScrollInfo().top,"local")-
editor.firstLine()+1,isReadOnly:()=>Boolean(editor.getOption("readOnly")),selectAll:()=>editor.execCommand("selectAll"),moveToEnd:()=>editor.execCommand("goDocEnd"),replaceAll:text=>editor.replaceRange(
text,{line:editor.firstLine(),ch:0},{line:editor.lastLine()},"+input")}}function ace(root){const editor=root.env?.editor;return editor&&{text:()=>editor.getValue(),topLine:()=>editor.session.screenToDocumentRow(
editor.getFirstVisibleRow(),0)+1,isReadOnly:()=>editor.getReadOnly(),selectAll:()=>editor.selectAll(),moveToEnd:()=>editor.navigateFileEnd(),replaceAll:text=>editor.setValue(text,1)}}function monaco(root){
const listed=Reflect.get(globalThis,"monaco")?.editor?.getEditors?.()??[];const editor=[root.parentNode[Symbol.for("monaco-editor")],...listed].find(each=>each?.getDomNode()===root);const all=()=>editor.
getModel().getFullModelRange();return editor&&{text:()=>editor.getValue(),topLine:()=>editor.getVisibleRanges()[0]?.startLineNumber??1,isReadOnly:()=>Boolean(editor.getRawOptions().readOnly),selectAll:()=>editor.
setSelection(all()),moveToEnd:()=>editor.setPosition(all().getEndPosition()),replaceAll:text=>editor.executeEdits("keyboard",[{range:all(),text,forceMoveMarkers:true}])}}var PROPERTIES=`role ariaLabel ariaChecked ariaPressed ariaExpanded ariaSelected ariaCurrent ariaDisabled ariaHidden ariaModal
  ariaLive ariaLevel ariaReadOnly ariaRequired ariaMultiSelectable ariaInvalid ariaPlaceholder ariaValueNow ariaValueText
  ariaValueMin ariaValueMax ariaRowCount ariaColCount ariaRowIndex ariaSetSize`.split(/\s+/);function hookInternals(channel){const{apply}=Reflect;const{stringify}=JSON;const{addEventListener:listen,dispatchEvent:send}=EventTarget.
prototype;const Answer=CustomEvent;const getter=(owner,name)=>Object.getOwnPropertyDescriptor(owner,name)?.get;const textOf=getter(Node.prototype,"textContent");const labelsOf=getter(ElementInternals.
prototype,"ariaLabelledByElements");const attributes=PROPERTIES.map(name=>({name:name.replace("aria","aria-").toLowerCase(),get:getter(ElementInternals.prototype,name)}));function describe(internals){
const stated={__proto__:null};for(let at=0;at<attributes.length;at++){const{name,get}=attributes[at];const value=get&&apply(get,internals,[]);if(value)stated[name]=value}const labels=(labelsOf&&apply(
labelsOf,internals,[]))??[];let label="";for(let at=0;textOf&&at<labels.length;at++)label+=` ${apply(textOf,labels[at],[])}`;if(label)stated["aria-label"]=label;return stringify(stated)}wrap(HTMLElement.
prototype,"attachInternals",(original,element,args)=>{const internals=apply(original,element,args);const answer=()=>apply(send,globalThis,[new Answer(`${channel}-internals`,{detail:describe(internals)})]);
apply(listen,element,[`${channel}-ask-internals`,answer]);return internals})}function hookPickers(hint){void hint}function hookPrompts(hint){void hint}var LONGEST_DELAY={loading:100,acting:500};var HEARTBEAT=3;function hook(channel){const{apply}=Reflect;const{toString}=Function.prototype;const{finally:atLast}=Promise.prototype;const now=performance.
now.bind(performance);const send=dispatchEvent.bind(globalThis);const Hint=CustomEvent;const hint=(name,detail)=>send(new Hint(`${channel}-${name}`,{detail,cancelable:true}));const pending=new Set;const beats=new Map;
let phase="loading";let heardIn=null;let hasPosted=false;function beatsSoFar(key,delay){const beat=beats.get(key);return beat&&now()-beat.last<delay+500?beat.count:0}wrap(globalThis,"setTimeout",(original,self,args)=>{
listen();const[callback,wait,...rest]=args;const delay=typeof wait==="number"?wait:0;if(typeof callback!=="function"||delay>LONGEST_DELAY.acting)return apply(original,self,args);const key=`${delay} ${apply(
toString,callback,[]).slice(0,80)}`;const fire=function(...given2){pending.delete(id);if(beats.size>200)beats.clear();beats.set(key,{count:beatsSoFar(key,delay)+1,last:now()});return apply(callback,this,
given2)};const id=apply(original,self,[fire,wait,...rest]);const byInput=window.event instanceof UIEvent&&window.event.isTrusted;if(phase&&delay<=LONGEST_DELAY[phase]&&(byInput||beatsSoFar(key,delay)<
HEARTBEAT))pending.add(id);return id});for(const name of["clearTimeout","clearInterval"]){wrap(globalThis,name,(original,self,args)=>{pending.delete(args[0]);return apply(original,self,args)})}for(const name of[
"json","text","arrayBuffer","blob"]){wrap(Response.prototype,name,(original,self,args)=>{const body=apply(original,self,args);if(!phase)return body;pending.add(body);return apply(atLast,body,[()=>pending.
delete(body)])})}for(const sender of[Worker,MessagePort,BroadcastChannel,globalThis.ServiceWorker]){wrap(sender?.prototype,"postMessage",(original,self,args)=>{const isTick=sender===MessagePort&&!args[0];
const isRelayed=window.event?.type==="message"&&Boolean(Reflect.get(window.event,"source"));hasPosted||=!isTick&&(phase==="acting"||isRelayed);return apply(original,self,args)})}wrap(Element.prototype,
"attachShadow",(original,self,args)=>{const root=apply(original,self,args);if(root.mode==="closed")hint("closed-root");return root});hookClipboard(hint);hookEditors(hint,channel);hookInternals(channel);
hookPickers(hint);hookPrompts(hint);function listen(){if(heardIn===document)return;heardIn=document;addEventListener(channel,event=>{const word=Reflect.get(event,"detail");if(word==="busy"){if(pending.
size>0)event.preventDefault()}else if(word==="posted"){if(hasPosted)event.preventDefault();hasPosted=false}else{if(word==="end"||phase==="loading")pending.clear();phase=word==="begin"?"acting":null}})}
listen()}result=hook(given);
return result;
}
