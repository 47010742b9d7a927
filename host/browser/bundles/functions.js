function (given) {
'use strict';
let result;
var{getOwnPropertyDescriptor,ownKeys}=Reflect;function propertiesOf(object){const keys=ownKeys(object).filter(key=>typeof key==="symbol"||key[0]>"9"||key[0]==="$");return keys.map(key=>[key,getOwnPropertyDescriptor(object,key)?.value])}var REACT_NAMES=new Map([["dblclick","doubleclick"],["focusin","focus"],["focusout","blur"]]);var SLACK_MS=1;function find({name,kind,start}){const{timers,events}=Reflect.get(globalThis,name);const isRunning=(run,time)=>run.
start<=time&&run.end>time;if(kind==="timer")return timers.filter(timer=>isRunning(timer,start+25)).map(({callback})=>callback);const event=events.findLast(each=>isRunning(each,start+SLACK_MS));return event?
handlers(event):[]}function handlers({type,tag,path}){const isField=/^(input|select|textarea)$/.test(tag);const names=[type,REACT_NAMES.get(type),isField&&/^(input|click)$/.test(type)&&"change"];const isWanted=key=>names.
includes(String(key).toLowerCase().replace(/^(on|__|\$\$)/,"").replace(/(capture|true|false)$/,""));const nested=value=>value instanceof Object&&!(value instanceof Node)?propertiesOf(value):[];const properties=path.
flatMap(own=>[...own,...own.flatMap(([,value])=>nested(value))]);const found=properties.flatMap(([key,value])=>typeof value==="function"&&isWanted(key)?Object.getOwnPropertyDescriptor(value,"value")?.
value??value:[]);return[...new Set(found)]}result=find(given);
return result;
}
