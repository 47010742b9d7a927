(function (given) {
'use strict';
let result;
function d(t){return t instanceof HTMLFormElement?new Proxy(t,{get(e,o){let n=Reflect.get(HTMLFormElement.prototype,o,e);return typeof n=="function"?n.bind(e):n}}):t}function g(t){let e=o=>c(d(t).getAttribute(o)??"");return{element:t,id:e("id"),classes:e("class"),url:t instanceof HTMLImageElement?x(t.currentSrc):""}}var c=t=>t.length>2e3?"":t,x=t=>t.startsWith("ht\
tp")?c(t):"";function E(t){let e=t instanceof HTMLSlotElement?t.assignedNodes():[];return e.length>0?e:[...(d(t).shadowRoot??d(t)).childNodes]}function*m(t){let e=[t];for(let o=e.pop();o;o=e.pop()){yield o;for(let n of E(
o).reverse())n instanceof Element&&e.push(n)}}var R=5,w=["region","landmark-one-main","page-has-heading-one"],b=["bypass","document-title","html-has-lang","meta-viewport","meta-viewport-large"],T=["nodeType","nodeName","parentNode","childNodes","\
classList","getAttribute","hasAttributes"];async function u(){for(let r of m(document.documentElement)){let i=r instanceof HTMLFormElement&&T.find(l=>Object.hasOwn(r,l));if(i)throw new Error(`axe-core\
 cannot read a form with a field named ${i}. Rename the field.`)}let t=Reflect.get(globalThis,"axe");t.configure({allowedOrigins:[],noHtml:!0});let e=[...w,"frame-tested",...window===top?[]:b],{violations:o,
incomplete:n}=await t.run(document,{elementRef:!0,iframes:!1,preload:!1,resultTypes:["violations","incomplete"],rules:Object.fromEntries(e.map(r=>[r,{enabled:!1}])),selectors:!1}),s=n.find(({id:r})=>r===
"color-contrast"),a=s?.nodes.filter(r=>h(r)?.ratio===1)??[],f=o.find(({id:r})=>r==="color-contrast");return f?f.nodes.push(...a):s&&a.length>0&&o.push({...s,nodes:a}),{rules:o.map(({id:r,impact:i,help:l,
nodes:p})=>({id:r,impact:i??"minor",help:l,count:p.length,nodes:A(p)})),unjudged:(s?.nodes.length??0)-a.length}}function A(t){let e=t.flatMap(n=>n.element?{at:g(n.element),contrast:h(n),detail:S(n)}:[]);
return[...Map.groupBy(e,({contrast:n},s)=>n?`${n.text} ${n.background} ${n.needed}`:s).values()].map(n=>({...n[0],count:n.length})).sort((n,s)=>(n.contrast?.ratio??0)-(s.contrast?.ratio??0)).slice(0,R)}
function h(t){let e=t.any.find(({id:o})=>o==="color-contrast")?.data;return!e?.contrastRatio||!e.fgColor||!e.bgColor?null:{ratio:Number(e.contrastRatio),needed:parseFloat(e.expectedContrastRatio),text:String(
e.fgColor),background:String(e.bgColor)}}function S({all:t,any:e,none:o}){let n=[...t,...o,...e.length===1?e:[]];return c(n.find(({id:s,data:a})=>a&&s!=="color-contrast")?.message??"")}result=u();
return result;
}
)
