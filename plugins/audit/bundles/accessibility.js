(function (given) {
'use strict';
let result;
function d(t){let e=n=>i(Element.prototype.getAttribute.call(t,n)??"");return{element:t,id:e("id"),classes:e("class"),url:t instanceof HTMLImageElement?h(t.currentSrc):""}}var i=t=>t.length>2e3?"":t,h=t=>t.
startsWith("http")?i(t):"";var m=5,x=["region","landmark-one-main","page-has-heading-one"],R=["bypass","document-title","html-has-lang","meta-viewport","meta-viewport-large"];async function l(){let t=Reflect.get(globalThis,"axe");
t.configure({allowedOrigins:[],noHtml:!0});let e=[...x,"frame-tested",...window===top?[]:R],{violations:n,incomplete:o}=await t.run(document,{elementRef:!0,iframes:!1,preload:!1,resultTypes:["violatio\
ns","incomplete"],rules:Object.fromEntries(e.map(r=>[r,{enabled:!1}])),selectors:!1}),s=o.find(({id:r})=>r==="color-contrast"),a=s?.nodes.filter(r=>f(r)?.ratio===1)??[],c=n.find(({id:r})=>r==="color-c\
ontrast");return c?c.nodes.push(...a):s&&a.length>0&&n.push({...s,nodes:a}),{rules:n.map(({id:r,impact:p,help:g,nodes:u})=>({id:r,impact:p??"minor",help:g,count:u.length,nodes:E(u)})),unjudged:(s?.nodes.
length??0)-a.length}}function E(t){let e=t.flatMap(o=>o.element?{at:d(o.element),contrast:f(o),detail:w(o)}:[]);return[...Map.groupBy(e,({contrast:o},s)=>o?`${o.text} ${o.background} ${o.needed}`:s).values()].
map(o=>({...o[0],count:o.length})).sort((o,s)=>(o.contrast?.ratio??0)-(s.contrast?.ratio??0)).slice(0,m)}function f(t){let e=t.any.find(({id:n})=>n==="color-contrast")?.data;return!e?.contrastRatio||!e.
fgColor||!e.bgColor?null:{ratio:Number(e.contrastRatio),needed:parseFloat(e.expectedContrastRatio),text:String(e.fgColor),background:String(e.bgColor)}}function w({all:t,any:e,none:n}){let o=[...t,...n,
...e.length===1?e:[]];return i(o.find(({id:s,data:a})=>a&&s!=="color-contrast")?.message??"")}result=l();
return result;
}
)
