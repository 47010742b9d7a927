(function (given) {
'use strict';
let result;
function f(t){let n=o=>h(Element.prototype.getAttribute.call(t,o)??"");return{element:t,id:n("id"),classes:n("class"),url:t instanceof HTMLImageElement?p(t.currentSrc):""}}var h=t=>t.length>2e3?"":t,p=t=>t.
startsWith("http")?h(t):"";function S(t){let n=t.parentNode;return n instanceof ShadowRoot?n.host:n instanceof Element?[...n.shadowRoot?.querySelectorAll("slot")??[]].find(s=>s.assignedNodes().includes(
t))??n:null}function O(t){let n=t instanceof HTMLSlotElement?t.assignedNodes():[];return n.length>0?n:[...(t.shadowRoot??t).childNodes]}function*y(t){let n=[t];for(let o=n.pop();o;o=n.pop()){yield o;for(let s of O(
o).reverse())s instanceof Element&&n.push(s)}}function b(t,n){for(;n&&n!==t;)n=S(n);return n!==null}var I=(t,n)=>String(t.computedStyleMap().get(n)??"");function d(t){let n=new PerformanceObserver(()=>{});n.observe({type:t,buffered:!0});let o=n.takeRecords();return n.disconnect(),o}var g=()=>d("resource"),A=t=>t.startTime+t.duration;var C={gapMs:1e3,lengthMs:5e3},P=150,F=12,X=5e3,H=300,M=2,U=200;function w(){let t=d("layout-shift"),n=d("first-input")[0]?.startTime??1/0,o=t.filter(c=>!c.hadRecentInput||c.startTime<n),[s,r,i,a]=[0,
0,-1/0,-1/0];for(let{startTime:c,value:l}of o)(c-a>C.gapMs||c-i>C.lengthMs)&&([r,i]=[0,c]),[r,a]=[r+l,c],s=Math.max(s,r);return{cls:s,shifts:o.toSorted((c,l)=>l.value-c.value).slice(0,F).map(q),hasLostShifts:t.
length>=P}}function q(t){let n=t.sources.flatMap(G).sort((a,c)=>c.area-a.area),o=n.map(a=>({move:a,cause:K(a,n,t.startTime)})),{move:s,cause:r}=o.find(a=>a.cause)??o[0]??{},i=g().find(a=>/\.(woff2?|[ot]tf)($|\?)/.
test(a.name)&&v(a,t.startTime));return{value:t.value,start:t.startTime,moved:s?f(s.element):null,x:s?.x??0,y:s?.y??0,cause:r??(i?{kind:"font",url:p(i.name)}:D(n))}}function D(t){let[n]=t.filter(({y:s})=>s>
0).sort((s,r)=>s.from-r.from),o=n&&x(n.element,"previousElementSibling");return o&&o.getBoundingClientRect().height>n.y?{kind:"perhapsAdded",at:f(o)}:null}function G({node:t,previousRect:n,currentRect:o}){
let s=t instanceof Element?t:t&&S(t);if(!s)return[];let r=s.getBoundingClientRect(),i=Math.abs(n.width/devicePixelRatio-r.width)<Math.abs(n.width-r.width)?devicePixelRatio:1,a=n.y/i,c=Math.max(n.width*
n.height,o.width*o.height);return o.height===0?[{element:s,x:0,y:r.top+scrollY-a,from:a,area:c}]:n.height===0?[{element:s,x:0,y:0,from:a,area:c}]:[{element:s,x:(o.x-n.x)/i,y:o.y/i-a,from:a,area:c}]}function K(t,n,o){
if(t.y===0)return null;let s=z(t.element).filter(u=>!n.some(m=>b(m.element,u))),r=t.y>0?s.filter(u=>W(u,t.y)):[],i=s.filter(Y),a=i.findLast(u=>g().some(m=>m.name===u.currentSrc&&v(m,o)))??i.findLast(u=>r.
includes(u));if(a)return{kind:"image",at:f(a)};let c=r.filter(u=>!r.some(m=>m!==u&&b(u,m))),l=u=>Math.abs(u.getBoundingClientRect().top+scrollY-t.from),[e]=c.sort((u,m)=>l(u)-l(m));return e?{kind:c.length===
1?"added":"perhapsAdded",at:f(e)}:null}function z(t){let{top:n}=t.getBoundingClientRect(),o=[];for(let s of y(document.body??document.documentElement)){if(s===t)break;s.getBoundingClientRect().bottom<=
n+M&&k(s)&&o.push(s)}return o.slice(-X)}function W(t,n){let o=getComputedStyle(t),s=t.getBoundingClientRect(),r=n-s.height;if(o.display==="inline")return t.matches("img, iframe, video")&&r>-M&&r<parseFloat(
o.fontSize);if(r<-M||r>U)return!1;let i=parseFloat(getComputedStyle(S(t)??t).rowGap)||0,a=[0,parseFloat(o.marginTop)+parseFloat(o.marginBottom)+i],[c,l]=[x(t,"previousElementSibling"),x(t,"nextElement\
Sibling")];if(l){let e=[c?s.top-c.getBoundingClientRect().bottom:0,l.getBoundingClientRect().top-s.bottom],u=[c?parseFloat(getComputedStyle(c).marginBottom):0,parseFloat(getComputedStyle(l).marginTop)];
a.push(Math.min(...e),e[0]+e[1]-Math.max(...u))}return a.some(e=>Math.abs(e-r)<=M)}function x(t,n){for(let o=t;o;o=S(o))for(let s=o[n];s;s=s[n])if(k(s))return s;return null}function k(t){return t.getBoundingClientRect().
height>0&&!/absolute|fixed/.test(getComputedStyle(t).position)}function Y(t){return t instanceof HTMLImageElement&&I(t,"height")==="auto"&&getComputedStyle(t).aspectRatio==="auto"}function v(t,n){return n>=
(t.responseStart||t.startTime)&&n<=t.responseEnd+H}var R=50,V=100,$=20,L={events:150,frames:200},j=50,_=2;function N(){let t=d("long-animation-frame"),n=t.flatMap(e=>e.scripts).filter(({windowAttribution:e})=>e==="self"),o=d("event"),[s]=d("first-inpu\
t"),i=[...Map.groupBy(o.filter(({interactionId:e})=>e),({interactionId:e})=>e).values()].map(e=>J(e,n)).sort((e,u)=>u.ms-e.ms),a=Math.floor((Reflect.get(performance,"interactionCount")??0)/j),c=i.slice(
0,$),l=new Set(c.map(({script:e})=>e));return{hadInput:s!==void 0||i.length>0,inp:i[a]?.ms??null,interactions:c.map(e=>({...e,script:e.script&&B(e.script)})),tasks:n.filter(e=>T(e)>=R&&!l.has(e)).map(
B).sort((e,u)=>u.ms-e.ms),layouts:t.map(e=>e.styleAndLayoutStart?A(e)-e.styleAndLayoutStart:0).filter(e=>e>=V),isFull:t.length>=L.frames||o.length>=L.events}}function J(t,n){let o=e=>e.processingEnd-e.
processingStart,[s]=t.toSorted((e,u)=>o(u)-o(e)),r=o(s)>=R?s:t.find(({name:e})=>e==="click")??s,[i]=t.toSorted((e,u)=>u.duration-e.duration),a=n.filter(e=>A(e)>i.startTime+_&&e.startTime<A(i)-_),[c]=a.
filter(e=>T(e)>=R).sort((e,u)=>T(u)-T(e)),l=[r,...t].find(e=>e.target instanceof Element)?.target;return{event:r.name,ms:i.duration,at:l instanceof Element?f(l):null,delay:Math.min(...t.map(e=>e.processingStart))-
i.startTime,handling:t.reduce((e,u)=>e+o(u),0),script:c??null}}var T=t=>t.duration-t.pauseDuration;function B(t){return{start:t.startTime,ms:T(t),layout:t.forcedStyleAndLayoutDuration,kind:t.invokerType,
invoker:h(t.invoker),url:p(t.sourceURL),function:h(t.sourceFunctionName),offset:t.sourceCharPosition<0?null:t.sourceCharPosition}}var Q=20,Z=150;async function E(){await new Promise(n=>{requestAnimationFrame(()=>requestAnimationFrame(()=>requestAnimationFrame(n))),setTimeout(n,Z)});let t=g().filter(n=>n.renderBlockingStatus==="b\
locking");return{origin:location.origin,lcp:tt(),...w(),...N(),blockingCount:t.length,blocking:t.sort((n,o)=>o.duration-n.duration).slice(0,Q).map(nt)}}function tt(){let t=d("largest-contentful-paint").
at(-1);if(!t)return null;let[n]=performance.getEntriesByType("navigation"),o=g().find(({name:i})=>i===t.url),s=i=>i instanceof HTMLImageElement&&i.currentSrc===t.url,r=t.element??(t.url?y(document.documentElement).
find(s):null);return{ms:t.startTime,at:r?f(r):null,firstByte:n?.responseStart??0,image:o?{url:p(o.name),start:o.startTime,end:o.responseEnd}:null,isLazy:r instanceof HTMLImageElement&&r.loading==="laz\
y"}}function nt({name:t,duration:n}){let s=[...document.querySelectorAll("link[rel~=stylesheet], script[src]")].find(r=>Reflect.get(r,r.localName==="link"?"href":"src")===t);return{url:p(t),ms:n,at:s?
f(s):null}}result=E();
return result;
}
)
