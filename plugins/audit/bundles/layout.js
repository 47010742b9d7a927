(function (given) {
'use strict';
let result;
function a(t){return t instanceof HTMLFormElement?new Proxy(t,{get(e,n){let r=Reflect.get(HTMLFormElement.prototype,n,e);return typeof r=="function"?r.bind(e):r}}):t}var G=t=>a(t).getBoundingClientRect();
function b(t){let e=n=>I(a(t).getAttribute(n)??"");return{element:t,id:e("id"),classes:e("class"),url:t instanceof HTMLImageElement?st(t.currentSrc):""}}var I=t=>t.length>2e3?"":t,st=t=>t.startsWith("\
http")?I(t):"";function U(t){let e=t instanceof HTMLSlotElement?t.assignedNodes():[];return e.length>0?e:[...(a(t).shadowRoot??a(t)).childNodes]}var E=(t,e)=>String(a(t).computedStyleMap().get(e)??""),W=(t,e)=>({element:t,property:e,value:I(E(t,e))});var lt=3e4,Y=2,ct="dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]",at=/^(svg|math|select|textarea|canvas|video|audio|object|iframe)$/;function q(){let{
documentElement:t,body:e}=document,n=e&&getComputedStyle(t).overflow==="visible"?e:t,{clientWidth:r,clientHeight:o}=document.scrollingElement??t,i=S=>X(S)==="clip"?"clip":"scroll",{overflowX:s,overflowY:l}=getComputedStyle(
n),{offsetLeft:f=0,offsetTop:m=0,pageLeft:u=scrollX,pageTop:x=scrollY}=visualViewport??{},[p,c]=[f-u,m-x],d={boxes:[],texts:[],viewport:{left:p,top:c,right:p+r,bottom:c+o},x:i(s),y:i(l),isPartial:!1},
g=document.createRange(),M=[[t,null]];for(let S=M.pop();S;S=M.pop()){let[v,P]=S;if(v instanceof Text&&P?.isVisible&&/\S/.test(v.data)&&ut(P)){g.selectNodeContents(v);let C=[...g.getClientRects()].filter(
z=>z.width>1&&z.height>1);C.length>0&&d.texts.push({box:P,node:v,lines:C})}if(!(v instanceof Element))continue;if(d.isPartial=d.boxes.length>=lt,d.isPartial)break;let k=ft(v,P,d.boxes.length,v===n||v===
t);if(k&&(d.boxes.push(k),P?.children.push(k),!at.test(a(v).localName)))for(let C of U(v).reverse())M.push([C,k])}return d}function ft(t,e,n,r){let o=getComputedStyle(t),{display:i,position:s}=o;if(i!==
"contents"&&!a(t).checkVisibility({contentVisibilityAuto:!0}))return null;let l=G(t),f=!r&&!/^(inline|contents|table-row.*)$/.test(i),[m,u]=[X(f?o.overflowX:""),X(f?o.overflowY:"")];if(m!=="visible"&&
l.width<=Y||u!=="visible"&&l.height<=Y||o.clip!=="auto"&&/absolute|fixed/.test(s)||/^inset\((50|100)%/.test(o.clipPath))return null;let p=e;if(s==="absolute")for(;p&&p.style.position==="static"&&!j(p);)
p=p.parent;if(s==="fixed")for(;p&&!j(p);)p=p.parent;s!=="static"&&a(t).matches(":modal, :popover-open")&&(p=null);let c={element:t,style:o,rect:l,order:n,parent:e,container:p,x:m,y:u,children:[],layer:e&&
(e.x==="scroll"||e.y==="scroll"?e:e.layer),isVisible:i==="contents"?!!e?.isVisible:a(t).checkVisibility({opacityProperty:!0,visibilityProperty:!0})};return(s==="fixed"||s==="sticky"||a(t).matches(ct))&&
(c.layer=c),c}function X(t){return t==="hidden"||t==="clip"?"clip":t==="auto"||t==="scroll"?"scroll":"visible"}function j({style:t}){return A(t)||t.filter!=="none"||/paint|layout|strict|content/.test(
t.contain)}function ut({element:t,style:e}){return!(t instanceof HTMLDetailsElement&&!t.open)&&e.contentVisibility!=="hidden"&&!/^rgba\(.*, 0\)$/.test(e.color)}function A(t){return t.transform!=="none"||
t.translate!=="none"||t.rotate!=="none"||t.scale!=="none"}function y(t){let e=[];for(let n=t;n;n=n.container)e.push(n);return e}var F=t=>y(t).at(-1)?.style.position==="fixed",h=t=>t.right-t.left,w=t=>t.
bottom-t.top;function L(t,e){return{left:Math.max(t.left,e.left),top:Math.max(t.top,e.top),right:Math.min(t.right,e.right),bottom:Math.min(t.bottom,e.bottom)}}function R(t){let e=w(t)/4;return{left:t.
left,right:t.right,top:t.top+e,bottom:t.bottom-e}}var dt=3;function J(t){let e=t.texts.flatMap(i=>Q(i,"x",t)??Q(i,"y",t)??[]),n=new Set(e.filter(({isWhole:i})=>i).map(({text:i})=>i)),r=new Set(t.texts.filter(i=>!n.has(i)).map(({box:i})=>y(i).find(({y:s})=>s===
"clip"))),o=e.filter(i=>(!i.isWhole||i.axis==="y"&&i.by&&r.has(i.by))&&!pt(i));return[...Map.groupBy(o,({by:i,text:s})=>i??s.box.layer).values()].map(i=>({...i.find(({isWhole:s})=>!s)??i[0],px:i.reduce(
(s,{px:l})=>Math.max(s,l),0)})).map(({text:i,by:s,axis:l,px:f})=>({at:b(i.box.element),by:s&&b(s.element),axis:l,px:f,rule:xt(i.box,s,l,t)}))}function Q(t,e,n){let r=(o,i)=>{let s=t.lines.map(R),l=u=>e===
"x"?Math.max(u.right-o.right,o.left-u.left):Math.max(u.bottom-o.bottom,o.top-u.top),f=s.reduce((u,x)=>Math.max(u,l(x)),0),m=u=>(e==="x"?h:w)(L(u,o))>0;return f>(e==="x"?dt:1)?{text:t,by:i,axis:e,px:f,
isWhole:!s.some(m)}:null};for(let o of y(t.box)){if(o[e]==="scroll")return null;let i=o[e]==="clip"?r(o.rect,o):null;if(i)return i}return F(t.box)?r({left:0,top:0,right:innerWidth,bottom:innerHeight},
null):e==="x"&&n.x==="clip"?r(n.viewport,null):null}function pt({text:t,by:e,axis:n}){let r=y(t.box),o=e?r.slice(0,r.indexOf(e)+1):r;if(a(t.box.element).closest("[aria-hidden=true], [inert], [aria-rol\
edescription=carousel]")||o.some(({style:l})=>l.webkitLineClamp!=="none"||l.maskImage!=="none")||o.some(l=>l!==e&&ht(l)))return!0;if(!e)return!1;if(n==="x")return e.style.textOverflow!=="clip"&&!/flex|grid/.
test(e.style.display)||a(e.element).scrollLeft!==0||mt(o);let i=/height|grid-template-rows/.test(e.style.transitionProperty)||a(e.element).scrollTop!==0,s=[a(e.element).previousElementSibling,e.element,
a(e.element).nextElementSibling];return i||s.some(l=>l&&a(l).matches("[aria-expanded=false], :has(> [aria-expanded=false])"))}function ht({element:t,style:e}){let n=/absolute|fixed/.test(e.position)&&
/-50%/.test(E(t,"transform")+e.translate);return(e.transform!=="none"||e.translate!=="none")&&!n||a(t).getAnimations().length>0}function mt(t){let{rect:e}=t[t.length-1];return t.some(({children:n,style:r})=>{
let[o,i]=[n[0],n.at(-1)];return!i||n.length<3||r.display.startsWith("table")||i.rect.left<e.right?!1:n.every(s=>Math.abs(h(s.rect)-h(o.rect))<1)})}function xt(t,e,n,r){let o=y(t),i=e?.rect??r.viewport,
s=n==="x"?h:w,l=o.slice(0,e?o.indexOf(e):void 0).filter(({rect:c})=>s(c)>s(i)),[f,m,u]=n==="x"?["width","min-width","max-width"]:["height","min-height","max-height"],x=l.reverse().flatMap(c=>[[c,m],[c,
f]]);e&&x.push([e,u],[e,f]);let p=x.find(([{element:c},d])=>/^[1-9][\d.]*px$/.test(E(c,d)));return p?W(p[0].element,p[1]):e&&W(e.element,`overflow-${n}`)}var O=1,gt=/^(img|video|canvas|iframe|svg|embed|object|input|select|textarea)$/;function K(t){let e=o=>a(o).scrollWidth>a(o).clientWidth+O,n=t.boxes.filter(o=>o.x==="scroll"&&e(o.element)&&wt(o,t));return[
...t.x==="scroll"&&e(document.scrollingElement??document.documentElement)?[null]:[],...n].flatMap(o=>yt(t,o))}function wt({element:t,rect:e},{viewport:n}){return h(e)>=h(n)/2&&w(e)>=w(n)/2&&(a(t).matches(
"body, main, [role=main]")||a(t).querySelector("main, [role=main], h1")!==null)}function yt(t,e){let n=e?e.rect.left+a(e.element).clientLeft-a(e.element).scrollLeft:t.viewport.left,r=e?a(e.element).clientWidth:
h(t.viewport),o=getComputedStyle(e?.element??document.body??document.documentElement).direction==="rtl",i=c=>o?n-c.left:c.right-n-r,s=c=>(c?y(c).find(({x:d})=>d!=="visible")??null:null)===e,l=c=>e!==null||
!F(c),f=c=>i(c.rect)>O&&h(c.rect)>0&&s(c.container)&&l(c),m=new Set(t.boxes.filter(f)),u=c=>c!==null&&y(c).some(d=>m.has(d)),x=new Map,p=(c,d)=>{d>(x.get(c.box)?.px??0)&&x.set(c.box,{...c,px:d})};for(let c of m)
u(c.container)||p(vt(c,r),i(c.rect));for(let{box:c,lines:d}of t.texts){let g=d.reduce((M,S)=>Math.max(M,i(S)),0);g>O&&s(c)&&l(c)&&!u(c)&&p(B(c),g)}if(x.size===0){let c=({element:g,rect:M})=>i({...M,left:M.
right-a(g).scrollWidth,right:M.left+a(g).scrollWidth}),d=t.boxes.findLast(g=>c(g)>O&&s(g)&&l(g));d&&p({box:d,property:""},c(d))}return[...x.values()].map(({box:c,property:d,px:g})=>({at:b(c.element),pane:e&&
b(e.element),px:g,width:Math.max(h(c.rect),a(c.element).scrollWidth),rule:d?W(c.element,d):null}))}function vt(t,e){let{parent:n,style:r}=t,o=!/absolute|fixed/.test(r.position),i=o&&n?Math.min(e,H(n)):
e,s=h(t.rect)>i+O,l=s?$(t):null;if(l)return l;if(A(r))return{box:t,property:r.transform==="none"?"translate":"transform"};let f=r.position!=="static"&&["left","right"].find(u=>!/^(auto|0px)$/.test(E(t.
element,u)));if(f)return{box:t,property:f};if(n&&o){let{display:u,flexDirection:x,flexWrap:p}=n.style;if(u.endsWith("grid"))return{box:n,property:"grid-template-columns"};if(u.endsWith("flex")&&x.startsWith(
"row")&&p==="nowrap"&&n.children.length>1)return n.children.filter(d=>h(d.rect)>i+O).map($).find(Boolean)??{box:n,property:"flex-wrap"};if(r.display.startsWith("inline")&&n.style.textWrapMode==="nowra\
p")return B(n)}let m=["margin-right","margin-left"].find(u=>(s?-1:1)*parseFloat(r.getPropertyValue(u))>0);return{box:t,property:m??(E(t.element,"width")==="auto"?"":"width")}}function $(t){let{element:e,
style:n,rect:r}=t,o=l=>/^[\d.]+px$|^calc/.test(E(e,l));if(o("min-width")&&parseFloat(n.minWidth)>=parseFloat(n.width)-O)return{box:t,property:"min-width"};if(o("flex-basis")&&n.flexShrink==="0")return{
box:t,property:"flex-basis"};let i=E(e,"width");if(o("width")||parseFloat(i)>100)return{box:t,property:"width"};if(i==="100%"&&n.boxSizing==="content-box"&&h(r)>parseFloat(n.width)+O)return{box:t,property:"\
box-sizing"};if(gt.test(a(e).localName))return{box:t,property:"max-width"};let s=t.children.filter(l=>h(l.rect)>=H(t)*.8);for(let l of s){let f=$(l);if(f)return f}return i==="max-content"?{box:t,property:"\
width"}:n.textWrapMode==="nowrap"?B(t):null}function B(t){if(t.style.textWrapMode!=="nowrap")return{box:t,property:"overflow-wrap"};for(;t.parent?.style.textWrapMode==="nowrap";)t=t.parent;return{box:t,
property:"white-space"}}function H({parent:t,rect:e,style:n}){return t&&/^(contents|inline)$/.test(n.display)?H(t):h(e)-parseFloat(n.paddingLeft)-parseFloat(n.paddingRight)}var Z=4,tt=64,Mt=400,bt=64,et="button, input:not([type=range]), select, textarea, [role=button]";function it(t){let n=[...t.texts.filter(({box:o})=>!Pt(o)).flatMap(o=>o.lines.map(i=>({box:o.box,rect:nt(
R(i),o.box),text:o}))),...t.boxes.filter(_).map(o=>({box:o,rect:nt(o.rect,o.container),text:null}))].filter(({rect:o})=>h(o)>0&&w(o)>0),r=new Map;for(let[o,i]of St(n)){let s=L(o.rect,i.rect);if(h(s)<Z||
w(s)<(o.text||i.text?2:Z))continue;let l=rt(o.box,i.box);if(l.every(g=>g.length===0))continue;let f=(T(l[0])-T(l[1])||o.box.order-i.box.order)>0,[m,u]=f?[o,i]:[i,o],[x,p]=f?l:l.toReversed(),c=Et(m,u,x,
p),d=`${x[0]?.order} ${p[0]?.order}`;c&&h(s)>(r.get(d)?.px??0)&&r.set(d,{kind:c,upper:m.box,lower:u.box,px:h(s)})}return[...r.values(),...Ot(t,n)].map(({kind:o,upper:i,lower:s,px:l})=>({kind:o,px:l,upper:b(
i.element),lower:b(s.element)}))}function Et(t,e,n,r){if([...n,...r].some(Tt)||n.some(ot))return null;if(t.text&&e.text)return T(n)>=0&&n.some(_)||t.text.node.data.trim()===e.text.node.data.trim()?null:
"text";if(t.text||n.length===0)return null;if(e.text){let s=T(n)>=0||a(t.box.element).matches(`img, ${et}`),l=e.text.lines.every(f=>N(t.rect,R(f)))&&N(t.rect,e.box.rect);return s&&!l&&!r.some(ot)?"cov\
ers":null}let o=[t,e].every(({box:s})=>a(s.element).matches(et)),i=a(e.box.element).matches("input, textarea, select")&&!a(t.box.element).matches("input, textarea, select")&&T(n)>=0;return o&&r.length>
0&&!i&&!N(e.rect,t.rect)&&!N(t.rect,e.rect)?"controls":null}function Ot({boxes:t,viewport:e},n){let r=o=>o.style.position==="fixed"&&Math.abs(o.rect.top)<1&&w(o.rect)<w(e)/3&&h(o.rect)>h(e)*.9&&_(o);return t.
filter(r).flatMap(o=>{let i=n.find(({box:s,rect:l,text:f})=>{if(!f||s.layer||l.top<e.top||l.bottom-e.top>o.rect.bottom)return!1;let[m,u]=rt(o,s);return T(m)>T(u)&&l.right>e.left&&!a(s.element).closest(
'a[href^="#"]')});return i?{kind:"covers",upper:o,lower:i.box,px:h(i.rect)}:[]})}function*St(t){let e=new Map;for(let n of t){let r=Math.floor(n.rect.top/tt),o=Math.min(Math.floor(n.rect.bottom/tt),r+
100);for(let i=r;i<=o;i++){let s=`${n.box.layer?.order} ${i}`,l=e.get(s)??[];for(let f of l)yield[f,n];l.length<Mt&&l.push(n),e.set(s,l)}}}function rt(t,e){let n=[t,e].map(o=>{let i=[];for(let s=o;s;s=
s.parent)i.push(s);return i.reverse()}),r=0;for(;n[0][r]&&n[0][r]===n[1][r];)r++;return n.map(o=>o.slice(r))}function T(t){let e=({style:r})=>r.position!=="static"||A(r),n=t.find(r=>r.style.zIndex!=="\
auto"&&(e(r)||/flex|grid/.test(r.parent?.style.display??"")));return n?Number(n.style.zIndex):t.some(e)?0:-.5}function nt(t,e){for(let{x:n,y:r,rect:o}of e?y(e):[]){if(n==="scroll"||r==="scroll")break;
let{left:i,right:s,top:l,bottom:f}=t;t=L(t,{...n==="clip"?{left:o.left,right:o.right}:{left:i,right:s},...r==="clip"?{top:o.top,bottom:o.bottom}:{top:l,bottom:f}})}return t}function _({element:t,isVisible:e,
style:n}){if(!e||n.opacity!=="1"||n.mixBlendMode!=="normal"||n.clipPath!=="none"||n.display==="inline"&&a(t).getClientRects().length>1)return!1;let r=/^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(n.backgroundColor);
return t instanceof HTMLImageElement||!r||Number(r[1]??r[2])>.9}function ot(t){if(t.style.position!=="absolute")return!1;let e=[t,...t.children].find(_);return e!==void 0&&(w(e.rect)>bt||e.style.boxShadow!==
"none"&&t.style.zIndex!=="auto")}function Tt({style:t}){return t.rotate!=="none"||t.transform!=="none"&&!/^matrix\([\d.]+, 0, 0, /.test(t.transform)}function Pt({element:t,style:e}){return Number(e.opacity)<
.3||a(t).closest("[aria-hidden=true], ruby")!==null}function N(t,e){return t.left<=e.left+1&&t.right>=e.right-1&&t.top<=e.top+1&&t.bottom>=e.bottom-1}var Wt=5,At=16;function D(){let t=q(),e=Math.min(innerWidth,innerHeight)>=At;return{width:t.viewport.right-t.viewport.left,isShrunk:Lt(),isPartial:t.isPartial,overflows:V(e?K(t):[]),cuts:V(e?J(t):[]),
overlaps:V(e?it(t):[])}}function Lt(){return window===top&&(visualViewport?.scale??1)<1&&document.documentElement.clientWidth>screen.width}function V(t){return{count:t.length,worst:t.sort((e,n)=>n.px-
e.px).slice(0,Wt)}}result=D();
return result;
}
)
