(function (given) {
'use strict';
let result;
function m(t){return t instanceof HTMLFormElement?new Proxy(t,{get(n,e){let o=Reflect.get(HTMLFormElement.prototype,e,n);return typeof o=="function"?o.bind(n):o}}):t}var d=t=>m(t).getBoundingClientRect();
function p(t){let n=e=>y(m(t).getAttribute(e)??"");return{element:t,id:n("id"),classes:n("class"),url:t instanceof HTMLImageElement?h(t.currentSrc):""}}var y=t=>t.length>2e3?"":t,h=t=>t.startsWith("ht\
tp")?y(t):"";function S(t){let n=m(t).parentNode;return n instanceof ShadowRoot?n.host:n instanceof Element?[...m(n).shadowRoot?.querySelectorAll("slot")??[]].find(o=>o.assignedNodes().includes(t))??n:
null}function B(t){let n=t instanceof HTMLSlotElement?t.assignedNodes():[];return n.length>0?n:[...(m(t).shadowRoot??m(t)).childNodes]}function*x(t){let n=[t];for(let e=n.pop();e;e=n.pop()){yield e;for(let o of B(
e).reverse())o instanceof Element&&n.push(o)}}function E(t,n){for(;n&&n!==t;)n=S(n);return n!==null}var L=(t,n)=>String(m(t).computedStyleMap().get(n)??"");function g(t){let n=new PerformanceObserver(()=>{});n.observe({type:t,buffered:!0});let e=n.takeRecords();return n.disconnect(),e}var T=()=>g("resource"),M=t=>t.startTime+t.duration;var k={gapMs:1e3,lengthMs:5e3},H=150,X=12,U=5e3,q=300,A=2,D=200;function _(){let t=g("layout-shift"),n=g("first-input")[0]?.startTime??1/0,e=t.filter(a=>!a.hadRecentInput||a.startTime<n),[o,i,c,u]=[0,
0,-1/0,-1/0];for(let{startTime:a,value:f}of e)(a-u>k.gapMs||a-c>k.lengthMs)&&([i,c]=[0,a]),[i,u]=[i+f,a],o=Math.max(o,i);return{cls:o,shifts:e.toSorted((a,f)=>f.value-a.value).slice(0,X).map(G),hasLostShifts:t.
length>=H}}function G(t){let n=t.sources.flatMap(z).sort((u,a)=>a.area-u.area),e=n.map(u=>({move:u,cause:W(u,n,t.startTime)})),{move:o,cause:i}=e.find(u=>u.cause)??e[0]??{},c=T().find(u=>/\.(woff2?|[ot]tf)($|\?)/.
test(u.name)&&C(u,t.startTime));return{value:t.value,start:t.startTime,moved:o?p(o.element):null,x:o?.x??0,y:o?.y??0,cause:i??(c?{kind:"font",url:h(c.name)}:K(n))}}function K(t){let[n]=t.filter(({y:o})=>o>
0).sort((o,i)=>o.from-i.from),e=n&&I(n.element,"previousElementSibling");return e&&d(e).height>n.y?{kind:"perhapsAdded",at:p(e)}:null}function z({node:t,previousRect:n,currentRect:e}){let o=t instanceof
Element?t:t&&S(t);if(!o)return[];let i=d(o),c=Math.abs(n.width/devicePixelRatio-i.width)<Math.abs(n.width-i.width)?devicePixelRatio:1,u=n.y/c,a=Math.max(n.width*n.height,e.width*e.height);return e.height===
0?[{element:o,x:0,y:i.top+scrollY-u,from:u,area:a}]:n.height===0?[{element:o,x:0,y:0,from:u,area:a}]:[{element:o,x:(e.x-n.x)/c,y:e.y/c-u,from:u,area:a}]}function W(t,n,e){if(t.y===0)return null;let o=Y(
t.element).filter(s=>!n.some(l=>E(l.element,s))),i=t.y>0?o.filter(s=>V(s,t.y)):[],c=o.filter($),u=c.findLast(s=>T().some(l=>l.name===s.currentSrc&&C(l,e)))??c.findLast(s=>i.includes(s));if(u)return{kind:"\
image",at:p(u)};let a=i.filter(s=>!i.some(l=>l!==s&&E(s,l))),f=s=>Math.abs(d(s).top+scrollY-t.from),[r]=a.sort((s,l)=>f(s)-f(l));return r?{kind:a.length===1?"added":"perhapsAdded",at:p(r)}:null}function Y(t){
let{top:n}=d(t),e=[];for(let o of x(document.body??document.documentElement)){if(o===t)break;d(o).bottom<=n+A&&O(o)&&e.push(o)}return e.slice(-U)}function V(t,n){let e=getComputedStyle(t),o=d(t),i=n-o.
height;if(e.display==="inline")return m(t).matches("img, iframe, video")&&i>-A&&i<parseFloat(e.fontSize);if(i<-A||i>D)return!1;let c=parseFloat(getComputedStyle(S(t)??t).rowGap)||0,u=[0,parseFloat(e.marginTop)+
parseFloat(e.marginBottom)+c],[a,f]=[I(t,"previousElementSibling"),I(t,"nextElementSibling")];if(f){let r=[a?o.top-d(a).bottom:0,d(f).top-o.bottom],s=[a?parseFloat(getComputedStyle(a).marginBottom):0,
parseFloat(getComputedStyle(f).marginTop)];u.push(Math.min(...r),r[0]+r[1]-Math.max(...s))}return u.some(r=>Math.abs(r-i)<=A)}function I(t,n){for(let e=t;e;e=S(e))for(let o=m(e)[n];o;o=m(o)[n])if(O(o))
return o;return null}function O(t){return d(t).height>0&&!/absolute|fixed/.test(getComputedStyle(t).position)}function $(t){return t instanceof HTMLImageElement&&L(t,"height")==="auto"&&getComputedStyle(
t).aspectRatio==="auto"}function C(t,n){return n>=(t.responseStart||t.startTime)&&n<=t.responseEnd+q}var v=50,j=100,J=20,N={events:150,frames:200},Q=50,R=2;function P(){let t=g("long-animation-frame"),n=t.flatMap(r=>r.scripts).filter(({windowAttribution:r})=>r==="self"),e=g("event"),[o]=g("first-inpu\
t"),c=[...Map.groupBy(e.filter(({interactionId:r})=>r),({interactionId:r})=>r).values()].map(r=>Z(r,n)).sort((r,s)=>s.ms-r.ms),u=Math.floor((Reflect.get(performance,"interactionCount")??0)/Q),a=c.slice(
0,J),f=new Set(a.map(({script:r})=>r));return{hadInput:o!==void 0||c.length>0,inp:c[u]?.ms??null,interactions:a.map(r=>({...r,script:r.script&&F(r.script)})),tasks:n.filter(r=>b(r)>=v&&!f.has(r)).map(
F).sort((r,s)=>s.ms-r.ms),layouts:t.map(r=>r.styleAndLayoutStart?M(r)-r.styleAndLayoutStart:0).filter(r=>r>=j),isFull:t.length>=N.frames||e.length>=N.events}}function Z(t,n){let e=s=>s.processingEnd-s.
processingStart,[o]=t.toSorted((s,l)=>e(l)-e(s)),i=e(o)>=v?o:t.find(({name:s})=>s==="click")??o,[c]=t.toSorted((s,l)=>l.duration-s.duration),u=n.filter(s=>M(s)>c.startTime+R&&s.startTime<M(c)-R),[a]=u.
filter(s=>b(s)>=v).sort((s,l)=>b(l)-b(s)),f=[i,...t].find(s=>s.target instanceof Element)?.target,r=Math.min(...t.map(s=>s.processingStart));return{event:i.name,ms:c.duration,at:f instanceof Element?p(
f):null,delay:r-c.startTime,handling:t.reduce((s,l)=>s+e(l),0),script:a??null,hasWaited:a!==void 0&&M(a)<=r+R}}var b=t=>t.duration-t.pauseDuration;function F(t){return{start:t.startTime,ms:b(t),layout:t.
forcedStyleAndLayoutDuration,kind:t.invokerType,invoker:y(t.invoker),url:h(t.sourceURL),function:y(t.sourceFunctionName),offset:t.sourceCharPosition<0?null:t.sourceCharPosition}}var tt=20,nt=150;async function w(){await new Promise(n=>{requestAnimationFrame(()=>requestAnimationFrame(()=>requestAnimationFrame(n))),setTimeout(n,nt)});let t=T().filter(n=>n.renderBlockingStatus===
"blocking");return{origin:location.origin,lcp:et(),..._(),...P(),blockingCount:t.length,blocking:t.sort((n,e)=>e.duration-n.duration).slice(0,tt).map(ot)}}function et(){let t=g("largest-contentful-pai\
nt").at(-1);if(!t)return null;let[n]=performance.getEntriesByType("navigation"),e=T().find(({name:c})=>c===t.url),o=c=>c instanceof HTMLImageElement&&c.currentSrc===t.url,i=t.element??(t.url?x(document.
documentElement).find(o):null);return{ms:t.startTime,at:i?p(i):null,firstByte:n?.responseStart??0,image:e?{url:h(e.name),start:e.startTime,end:e.responseEnd}:null,isLazy:i instanceof HTMLImageElement&&
i.loading==="lazy"}}function ot({name:t,duration:n}){let o=[...document.querySelectorAll("link[rel~=stylesheet], script[src]")].find(i=>Reflect.get(i,i.localName==="link"?"href":"src")===t);return{url:h(
t),ms:n,at:o?p(o):null}}result=w();
return result;
}
)
