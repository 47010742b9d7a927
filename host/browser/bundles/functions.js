function (given) {
'use strict';
let result;
var{getOwnPropertyDescriptor,ownKeys}=Reflect;function propertiesOf(object){const keys=ownKeys(object).filter(key=>typeof key==="symbol"||key[0]>"9"||key[0]==="$");return keys.map(key=>[key,getOwnPropertyDescriptor(object,key)?.value])}var REACT_NAMES=new Map([["dblclick","doubleclick"],["focusin","focus"],["focusout","blur"]]);var SLACK_MS=1;var MAX_WRAPPERS=12;function find({name,kind,start}){const{timers,events}=Reflect.get(globalThis,
name);const isRunning=(run,time)=>run.start<=time&&run.end>time;if(kind==="timer")return timers.filter(timer=>isRunning(timer,start+25)).map(({callback})=>callback);const event=events.findLast(each=>isRunning(
each,start+SLACK_MS));return event?handlers(event):[]}function handlers({type,tag,path}){const isField=/^(input|select|textarea)$/.test(tag);const names=[type,REACT_NAMES.get(type),isField&&/^(input|click)$/.
test(type)&&"change"];const isWanted=key=>names.includes(String(key).toLowerCase().replace(/^(on|__|\$\$)/,"").replace(/(capture|true|false)$/,""));const nested=value=>value instanceof Object&&!(value instanceof
Node)?propertiesOf(value):[];const properties=path.flatMap(own=>[...own,...own.flatMap(([,value])=>nested(value)),...wrappersProps(own).flatMap(nested)]);const found=properties.flatMap(([key,value])=>typeof value===
"function"&&isWanted(key)?Object.getOwnPropertyDescriptor(value,"value")?.value??value:[]);return[...new Set(found)]}function wrappersProps(own){const read=(object,key)=>object instanceof Object?Object.
getOwnPropertyDescriptor(object,key)?.value:void 0;const props=[];let fiber=read(own.find(([key])=>String(key).startsWith("__reactFiber$"))?.[1],"return");for(;fiber&&typeof read(fiber,"type")!=="stri\
ng"&&props.length<MAX_WRAPPERS;fiber=read(fiber,"return")){props.push(read(fiber,"memoizedProps"))}return props}result=find(given);
return result;
}
