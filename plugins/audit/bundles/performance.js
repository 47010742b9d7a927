(function (given) {
'use strict';
let result;
function f(t){let n=e=>h(Element.prototype.getAttribute.call(t,e)??"");return{element:t,id:n("id"),classes:n("class"),url:t instanceof HTMLImageElement?p(t.currentSrc):""}}var h=t=>t.length>2e3?"":t,p=t=>t.
startsWith("http")?h(t):"";function S(t){let n=t.parentNode;return n instanceof ShadowRoot?n.host:n instanceof Element?[...n.shadowRoot?.querySelectorAll("slot")??[]].find(o=>o.assignedNodes().includes(
t))??n:null}function O(t){let n=t instanceof HTMLSlotElement?t.assignedNodes():[];return n.length>0?n:[...(t.shadowRoot??t).childNodes]}function*y(t){let n=[t];for(let e=n.pop();e;e=n.pop()){yield e;for(let o of O(
e).reverse())o instanceof Element&&n.push(o)}}function b(t,n){for(;n&&n!==t;)n=S(n);return n!==null}var E=(t,n)=>String(t.computedStyleMap().get(n)??"");function d(t){let n=new PerformanceObserver(()=>{});n.observe({type:t,buffered:!0});let e=n.takeRecords();return n.disconnect(),e}var g=()=>d("resource"),A=t=>t.startTime+t.duration;var I={gapMs:1e3,lengthMs:5e3},P=150,F=12,X=5e3,H=300,M=2,U=200;function C(){let t=d("layout-shift"),n=d("first-input")[0]?.startTime??1/0,e=t.filter(a=>!a.hadRecentInput||a.startTime<n),[o,r,u,c]=[0,
0,-1/0,-1/0];for(let{startTime:a,value:i}of e)(a-c>I.gapMs||a-u>I.lengthMs)&&([r,u]=[0,a]),[r,c]=[r+i,a],o=Math.max(o,r);return{cls:o,shifts:e.toSorted((a,i)=>i.value-a.value).slice(0,F).map(q),hasLostShifts:t.
length>=P}}function q(t){let n=t.sources.flatMap(G).sort((c,a)=>a.area-c.area),e=n.map(c=>({move:c,cause:K(c,n,t.startTime)})),{move:o,cause:r}=e.find(c=>c.cause)??e[0]??{},u=g().find(c=>/\.(woff2?|[ot]tf)($|\?)/.
test(c.name)&&v(c,t.startTime));return{value:t.value,start:t.startTime,moved:o?f(o.element):null,x:o?.x??0,y:o?.y??0,cause:r??(u?{kind:"font",url:p(u.name)}:D(n))}}function D(t){let[n]=t.filter(({y:o})=>o>
0).sort((o,r)=>o.from-r.from),e=n&&x(n.element,"previousElementSibling");return e&&e.getBoundingClientRect().height>n.y?{kind:"perhapsAdded",at:f(e)}:null}function G({node:t,previousRect:n,currentRect:e}){
let o=t instanceof Element?t:t&&S(t);if(!o)return[];let r=o.getBoundingClientRect(),u=Math.abs(n.width/devicePixelRatio-r.width)<Math.abs(n.width-r.width)?devicePixelRatio:1,c=n.y/u,a=Math.max(n.width*
n.height,e.width*e.height);return e.height===0?[{element:o,x:0,y:r.top+scrollY-c,from:c,area:a}]:n.height===0?[{element:o,x:0,y:0,from:c,area:a}]:[{element:o,x:(e.x-n.x)/u,y:e.y/u-c,from:c,area:a}]}function K(t,n,e){
if(t.y===0)return null;let o=z(t.element).filter(l=>!n.some(m=>b(m.element,l))),r=t.y>0?o.filter(l=>W(l,t.y)):[],u=o.filter(Y),c=u.findLast(l=>g().some(m=>m.name===l.currentSrc&&v(m,e)))??u.findLast(l=>r.
includes(l));if(c)return{kind:"image",at:f(c)};let a=r.filter(l=>!r.some(m=>m!==l&&b(l,m))),i=l=>Math.abs(l.getBoundingClientRect().top+scrollY-t.from),[s]=a.sort((l,m)=>i(l)-i(m));return s?{kind:a.length===
1?"added":"perhapsAdded",at:f(s)}:null}function z(t){let{top:n}=t.getBoundingClientRect(),e=[];for(let o of y(document.body??document.documentElement)){if(o===t)break;o.getBoundingClientRect().bottom<=
n+M&&w(o)&&e.push(o)}return e.slice(-X)}function W(t,n){let e=getComputedStyle(t),o=t.getBoundingClientRect(),r=n-o.height;if(e.display==="inline")return t.matches("img, iframe, video")&&r>-M&&r<parseFloat(
e.fontSize);if(r<-M||r>U)return!1;let u=parseFloat(getComputedStyle(S(t)??t).rowGap)||0,c=[0,parseFloat(e.marginTop)+parseFloat(e.marginBottom)+u],[a,i]=[x(t,"previousElementSibling"),x(t,"nextElement\
Sibling")];if(i){let s=[a?o.top-a.getBoundingClientRect().bottom:0,i.getBoundingClientRect().top-o.bottom],l=[a?parseFloat(getComputedStyle(a).marginBottom):0,parseFloat(getComputedStyle(i).marginTop)];
c.push(Math.min(...s),s[0]+s[1]-Math.max(...l))}return c.some(s=>Math.abs(s-r)<=M)}function x(t,n){for(let e=t;e;e=S(e))for(let o=e[n];o;o=o[n])if(w(o))return o;return null}function w(t){return t.getBoundingClientRect().
height>0&&!/absolute|fixed/.test(getComputedStyle(t).position)}function Y(t){return t instanceof HTMLImageElement&&E(t,"height")==="auto"&&getComputedStyle(t).aspectRatio==="auto"}function v(t,n){return n>=
(t.responseStart||t.startTime)&&n<=t.responseEnd+H}var B=50,V=100,$=20,L={events:150,frames:200},j=50,_=2;function N(){let t=d("long-animation-frame"),n=t.flatMap(s=>s.scripts).filter(({windowAttribution:s})=>s==="self"),e=d("event"),[o]=d("first-inpu\
t"),u=[...Map.groupBy(e.filter(({interactionId:s})=>s),({interactionId:s})=>s).values()].map(s=>J(s,n)).sort((s,l)=>l.ms-s.ms),c=Math.floor((Reflect.get(performance,"interactionCount")??0)/j),a=u.slice(
0,$),i=new Set(a.map(({script:s})=>s));return{hadInput:o!==void 0||u.length>0,inp:u[c]?.ms??null,interactions:a.map(s=>({...s,script:s.script&&k(s.script)})),tasks:n.filter(s=>T(s)>=B&&!i.has(s)).map(
k).sort((s,l)=>l.ms-s.ms),layouts:t.map(s=>s.styleAndLayoutStart?A(s)-s.styleAndLayoutStart:0).filter(s=>s>=V),isFull:t.length>=L.frames||e.length>=L.events}}function J(t,n){let e=i=>i.processingEnd-i.
processingStart,[o]=t.toSorted((i,s)=>e(s)-e(i)),[r]=t.toSorted((i,s)=>s.duration-i.duration),u=n.filter(i=>A(i)>r.startTime+_&&i.startTime<A(r)-_),[c]=u.filter(i=>T(i)>=B).sort((i,s)=>T(s)-T(i)),a=[o,
...t].find(i=>i.target instanceof Element)?.target;return{event:o.name,ms:r.duration,at:a instanceof Element?f(a):null,delay:Math.min(...t.map(i=>i.processingStart))-r.startTime,handling:t.reduce((i,s)=>i+
e(s),0),script:c??null}}var T=t=>t.duration-t.pauseDuration;function k(t){return{start:t.startTime,ms:T(t),layout:t.forcedStyleAndLayoutDuration,kind:t.invokerType,invoker:h(t.invoker),url:p(t.sourceURL),
function:h(t.sourceFunctionName),offset:t.sourceCharPosition<0?null:t.sourceCharPosition}}var Q=20,Z=150;async function R(){await new Promise(n=>{requestAnimationFrame(()=>requestAnimationFrame(()=>requestAnimationFrame(n))),setTimeout(n,Z)});let t=g().filter(n=>n.renderBlockingStatus==="b\
locking");return{origin:location.origin,lcp:tt(),...C(),...N(),blockingCount:t.length,blocking:t.sort((n,e)=>e.duration-n.duration).slice(0,Q).map(nt)}}function tt(){let t=d("largest-contentful-paint").
at(-1);if(!t)return null;let[n]=performance.getEntriesByType("navigation"),e=g().find(({name:u})=>u===t.url),o=u=>u instanceof HTMLImageElement&&u.currentSrc===t.url,r=t.element??(t.url?y(document.documentElement).
find(o):null);return{ms:t.startTime,at:r?f(r):null,firstByte:n?.responseStart??0,image:e?{url:p(e.name),start:e.startTime,end:e.responseEnd}:null,isLazy:r instanceof HTMLImageElement&&r.loading==="laz\
y"}}function nt({name:t,duration:n}){let o=[...document.querySelectorAll("link[rel~=stylesheet], script[src]")].find(r=>Reflect.get(r,r.localName==="link"?"href":"src")===t);return{url:p(t),ms:n,at:o?
f(o):null}}result=R();
return result;
}
)
