function (given) {
'use strict';
let result;
function link(objects){if(!objects)return Object.getPrototypeOf({});for(const object of objects){try{if(!("getContainerDomNode"in object&&"executeEdits"in object)||!object.getDomNode()?.isConnected)continue;
Object.defineProperty(object.getContainerDomNode(),Symbol.for("monaco-editor"),{value:object,configurable:true})}catch{}}return void 0}result=link(given);
return result;
}
