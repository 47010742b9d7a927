(function (given) {
'use strict';
let result;
function d(t){let n=e=>h(Element.prototype.getAttribute.call(t,e)??"");return{element:t,id:n("id"),classes:n("class"),url:t instanceof HTMLImageElement?p(t.currentSrc):""}}var h=t=>t.length>2e3?"":t,p=t=>t.
startsWith("http")?h(t):"";function S(t){let n=t.parentNode;return n instanceof ShadowRoot?n.host:n instanceof Element?[...n.shadowRoot?.querySelectorAll("slot")??[]].find(o=>o.assignedNodes().includes(
t))??n:null}function O(t){let n=t instanceof HTMLSlotElement?t.assignedNodes():[];return n.length>0?n:[...(t.shadowRoot??t).childNodes]}function*b(t){let n=[t];for(let e=n.pop();e;e=n.pop()){yield e;for(let o of O(
e).reverse())o instanceof Element&&n.push(o)}}function M(t,n){for(;n&&n!==t;)n=S(n);return n!==null}var C=(t,n)=>String(t.computedStyleMap().get(n)??"");function m(t){let n=new PerformanceObserver(()=>{});n.observe({type:t,buffered:!0});let e=n.takeRecords();return n.disconnect(),e}var g=()=>m("resource"),T=t=>t.startTime+t.duration;var w={gapMs:1e3,lengthMs:5e3},P=150,F=12,X=5e3,H=300,A=2,U=200;function k(){let t=m("layout-shift"),n=m("first-input")[0]?.startTime??1/0,e=t.filter(a=>!a.hadRecentInput||a.startTime<n),[o,i,c,u]=[0,
0,-1/0,-1/0];for(let{startTime:a,value:f}of e)(a-u>w.gapMs||a-c>w.lengthMs)&&([i,c]=[0,a]),[i,u]=[i+f,a],o=Math.max(o,i);return{cls:o,shifts:e.toSorted((a,f)=>f.value-a.value).slice(0,F).map(q),hasLostShifts:t.
length>=P}}function q(t){let n=t.sources.flatMap(G).sort((u,a)=>a.area-u.area),e=n.map(u=>({move:u,cause:K(u,n,t.startTime)})),{move:o,cause:i}=e.find(u=>u.cause)??e[0]??{},c=g().find(u=>/\.(woff2?|[ot]tf)($|\?)/.
test(u.name)&&L(u,t.startTime));return{value:t.value,start:t.startTime,moved:o?d(o.element):null,x:o?.x??0,y:o?.y??0,cause:i??(c?{kind:"font",url:p(c.name)}:D(n))}}function D(t){let[n]=t.filter(({y:o})=>o>
0).sort((o,i)=>o.from-i.from),e=n&&x(n.element,"previousElementSibling");return e&&e.getBoundingClientRect().height>n.y?{kind:"perhapsAdded",at:d(e)}:null}function G({node:t,previousRect:n,currentRect:e}){
let o=t instanceof Element?t:t&&S(t);if(!o)return[];let i=o.getBoundingClientRect(),c=Math.abs(n.width/devicePixelRatio-i.width)<Math.abs(n.width-i.width)?devicePixelRatio:1,u=n.y/c,a=Math.max(n.width*
n.height,e.width*e.height);return e.height===0?[{element:o,x:0,y:i.top+scrollY-u,from:u,area:a}]:n.height===0?[{element:o,x:0,y:0,from:u,area:a}]:[{element:o,x:(e.x-n.x)/c,y:e.y/c-u,from:u,area:a}]}function K(t,n,e){
if(t.y===0)return null;let o=z(t.element).filter(s=>!n.some(l=>M(l.element,s))),i=t.y>0?o.filter(s=>W(s,t.y)):[],c=o.filter(Y),u=c.findLast(s=>g().some(l=>l.name===s.currentSrc&&L(l,e)))??c.findLast(s=>i.
includes(s));if(u)return{kind:"image",at:d(u)};let a=i.filter(s=>!i.some(l=>l!==s&&M(s,l))),f=s=>Math.abs(s.getBoundingClientRect().top+scrollY-t.from),[r]=a.sort((s,l)=>f(s)-f(l));return r?{kind:a.length===
1?"added":"perhapsAdded",at:d(r)}:null}function z(t){let{top:n}=t.getBoundingClientRect(),e=[];for(let o of b(document.body??document.documentElement)){if(o===t)break;o.getBoundingClientRect().bottom<=
n+A&&v(o)&&e.push(o)}return e.slice(-X)}function W(t,n){let e=getComputedStyle(t),o=t.getBoundingClientRect(),i=n-o.height;if(e.display==="inline")return t.matches("img, iframe, video")&&i>-A&&i<parseFloat(
e.fontSize);if(i<-A||i>U)return!1;let c=parseFloat(getComputedStyle(S(t)??t).rowGap)||0,u=[0,parseFloat(e.marginTop)+parseFloat(e.marginBottom)+c],[a,f]=[x(t,"previousElementSibling"),x(t,"nextElement\
Sibling")];if(f){let r=[a?o.top-a.getBoundingClientRect().bottom:0,f.getBoundingClientRect().top-o.bottom],s=[a?parseFloat(getComputedStyle(a).marginBottom):0,parseFloat(getComputedStyle(f).marginTop)];
u.push(Math.min(...r),r[0]+r[1]-Math.max(...s))}return u.some(r=>Math.abs(r-i)<=A)}function x(t,n){for(let e=t;e;e=S(e))for(let o=e[n];o;o=o[n])if(v(o))return o;return null}function v(t){return t.getBoundingClientRect().
height>0&&!/absolute|fixed/.test(getComputedStyle(t).position)}function Y(t){return t instanceof HTMLImageElement&&C(t,"height")==="auto"&&getComputedStyle(t).aspectRatio==="auto"}function L(t,n){return n>=
(t.responseStart||t.startTime)&&n<=t.responseEnd+H}var E=50,V=100,$=20,_={events:150,frames:200},j=50,R=2;function N(){let t=m("long-animation-frame"),n=t.flatMap(r=>r.scripts).filter(({windowAttribution:r})=>r==="self"),e=m("event"),[o]=m("first-inpu\
t"),c=[...Map.groupBy(e.filter(({interactionId:r})=>r),({interactionId:r})=>r).values()].map(r=>J(r,n)).sort((r,s)=>s.ms-r.ms),u=Math.floor((Reflect.get(performance,"interactionCount")??0)/j),a=c.slice(
0,$),f=new Set(a.map(({script:r})=>r));return{hadInput:o!==void 0||c.length>0,inp:c[u]?.ms??null,interactions:a.map(r=>({...r,script:r.script&&B(r.script)})),tasks:n.filter(r=>y(r)>=E&&!f.has(r)).map(
B).sort((r,s)=>s.ms-r.ms),layouts:t.map(r=>r.styleAndLayoutStart?T(r)-r.styleAndLayoutStart:0).filter(r=>r>=V),isFull:t.length>=_.frames||e.length>=_.events}}function J(t,n){let e=s=>s.processingEnd-s.
processingStart,[o]=t.toSorted((s,l)=>e(l)-e(s)),i=e(o)>=E?o:t.find(({name:s})=>s==="click")??o,[c]=t.toSorted((s,l)=>l.duration-s.duration),u=n.filter(s=>T(s)>c.startTime+R&&s.startTime<T(c)-R),[a]=u.
filter(s=>y(s)>=E).sort((s,l)=>y(l)-y(s)),f=[i,...t].find(s=>s.target instanceof Element)?.target,r=Math.min(...t.map(s=>s.processingStart));return{event:i.name,ms:c.duration,at:f instanceof Element?d(
f):null,delay:r-c.startTime,handling:t.reduce((s,l)=>s+e(l),0),script:a??null,hasWaited:a!==void 0&&T(a)<=r+R}}var y=t=>t.duration-t.pauseDuration;function B(t){return{start:t.startTime,ms:y(t),layout:t.
forcedStyleAndLayoutDuration,kind:t.invokerType,invoker:h(t.invoker),url:p(t.sourceURL),function:h(t.sourceFunctionName),offset:t.sourceCharPosition<0?null:t.sourceCharPosition}}var Q=20,Z=150;async function I(){await new Promise(n=>{requestAnimationFrame(()=>requestAnimationFrame(()=>requestAnimationFrame(n))),setTimeout(n,Z)});let t=g().filter(n=>n.renderBlockingStatus==="b\
locking");return{origin:location.origin,lcp:tt(),...k(),...N(),blockingCount:t.length,blocking:t.sort((n,e)=>e.duration-n.duration).slice(0,Q).map(nt)}}function tt(){let t=m("largest-contentful-paint").
at(-1);if(!t)return null;let[n]=performance.getEntriesByType("navigation"),e=g().find(({name:c})=>c===t.url),o=c=>c instanceof HTMLImageElement&&c.currentSrc===t.url,i=t.element??(t.url?b(document.documentElement).
find(o):null);return{ms:t.startTime,at:i?d(i):null,firstByte:n?.responseStart??0,image:e?{url:p(e.name),start:e.startTime,end:e.responseEnd}:null,isLazy:i instanceof HTMLImageElement&&i.loading==="laz\
y"}}function nt({name:t,duration:n}){let o=[...document.querySelectorAll("link[rel~=stylesheet], script[src]")].find(i=>Reflect.get(i,i.localName==="link"?"href":"src")===t);return{url:p(t),ms:n,at:o?
d(o):null}}result=I();
return result;
}
)
