(function (given) {
'use strict';
let result;
function M(t){let e=n=>F(Element.prototype.getAttribute.call(t,n)??"");return{element:t,id:e("id"),classes:e("class"),url:t instanceof HTMLImageElement?it(t.currentSrc):""}}var F=t=>t.length>2e3?"":t,
it=t=>t.startsWith("http")?F(t):"";function z(t){let e=t instanceof HTMLSlotElement?t.assignedNodes():[];return e.length>0?e:[...(t.shadowRoot??t).childNodes]}var b=(t,e)=>String(t.computedStyleMap().get(e)??""),T=(t,e)=>({element:t,property:e,value:F(b(t,e))});var rt=3e4,G=2,st="dialog, [popover], [role=dialog], [role=alertdialog], [role=menu], [role=listbox], [role=tooltip]",lt=/^(svg|math|select|textarea|canvas|video|audio|object|iframe)$/;function Y(){let{
documentElement:t,body:e}=document,n=e&&getComputedStyle(t).overflow==="visible"?e:t,{clientWidth:s,clientHeight:o}=document.scrollingElement??t,i=E=>I(E)==="clip"?"clip":"scroll",{overflowX:r,overflowY:l}=getComputedStyle(
n),{offsetLeft:a=0,offsetTop:h=0,pageLeft:f=scrollX,pageTop:m=scrollY}=visualViewport??{},[d,c]=[a-f,h-m],u={boxes:[],texts:[],viewport:{left:d,top:c,right:d+s,bottom:c+o},x:i(r),y:i(l),isPartial:!1},
x=document.createRange(),v=[[t,null]];for(let E=v.pop();E;E=v.pop()){let[y,P]=E;if(y instanceof Text&&P?.isVisible&&/\S/.test(y.data)&&at(P)){x.selectNodeContents(y);let C=[...x.getClientRects()].filter(
D=>D.width>1&&D.height>1);C.length>0&&u.texts.push({box:P,node:y,lines:C})}if(!(y instanceof Element))continue;if(u.isPartial=u.boxes.length>=rt,u.isPartial)break;let k=ct(y,P,u.boxes.length,y===n||y===
t);if(k&&(u.boxes.push(k),P?.children.push(k),!lt.test(y.localName)))for(let C of z(y).reverse())v.push([C,k])}return u}function ct(t,e,n,s){let o=getComputedStyle(t),{display:i,position:r}=o;if(i!=="\
contents"&&!t.checkVisibility({contentVisibilityAuto:!0}))return null;let l=t.getBoundingClientRect(),a=!s&&!/^(inline|contents|table-row.*)$/.test(i),[h,f]=[I(a?o.overflowX:""),I(a?o.overflowY:"")];if(h!==
"visible"&&l.width<=G||f!=="visible"&&l.height<=G||o.clip!=="auto"&&/absolute|fixed/.test(r)||/^inset\((50|100)%/.test(o.clipPath))return null;let d=e;if(r==="absolute")for(;d&&d.style.position==="sta\
tic"&&!U(d);)d=d.parent;if(r==="fixed")for(;d&&!U(d);)d=d.parent;r!=="static"&&t.matches(":modal, :popover-open")&&(d=null);let c={element:t,style:o,rect:l,order:n,parent:e,container:d,x:h,y:f,children:[],
layer:e&&(e.x==="scroll"||e.y==="scroll"?e:e.layer),isVisible:i==="contents"?!!e?.isVisible:t.checkVisibility({opacityProperty:!0,visibilityProperty:!0})};return(r==="fixed"||r==="sticky"||t.matches(st))&&
(c.layer=c),c}function I(t){return t==="hidden"||t==="clip"?"clip":t==="auto"||t==="scroll"?"scroll":"visible"}function U({style:t}){return W(t)||t.filter!=="none"||/paint|layout|strict|content/.test(
t.contain)}function at({element:t,style:e}){return!(t instanceof HTMLDetailsElement&&!t.open)&&e.contentVisibility!=="hidden"&&!/^rgba\(.*, 0\)$/.test(e.color)}function W(t){return t.transform!=="none"||
t.translate!=="none"||t.rotate!=="none"||t.scale!=="none"}function w(t){let e=[];for(let n=t;n;n=n.container)e.push(n);return e}var L=t=>w(t).at(-1)?.style.position==="fixed",p=t=>t.right-t.left,g=t=>t.
bottom-t.top;function A(t,e){return{left:Math.max(t.left,e.left),top:Math.max(t.top,e.top),right:Math.min(t.right,e.right),bottom:Math.min(t.bottom,e.bottom)}}function R(t){let e=g(t)/4;return{left:t.
left,right:t.right,top:t.top+e,bottom:t.bottom-e}}var ft=3;function q(t){let e=t.texts.flatMap(i=>j(i,"x",t)??j(i,"y",t)??[]),n=new Set(e.filter(({isWhole:i})=>i).map(({text:i})=>i)),s=new Set(t.texts.filter(i=>!n.has(i)).map(({box:i})=>w(i).find(({y:r})=>r===
"clip"))),o=e.filter(i=>(!i.isWhole||i.axis==="y"&&i.by&&s.has(i.by))&&!ut(i));return[...Map.groupBy(o,({by:i,text:r})=>i??r.box.layer).values()].map(i=>({...i.find(({isWhole:r})=>!r)??i[0],px:i.reduce(
(r,{px:l})=>Math.max(r,l),0)})).map(({text:i,by:r,axis:l,px:a})=>({at:M(i.box.element),by:r&&M(r.element),axis:l,px:a,rule:ht(i.box,r,l,t)}))}function j(t,e,n){let s=(o,i)=>{let r=t.lines.map(R),l=f=>e===
"x"?Math.max(f.right-o.right,o.left-f.left):Math.max(f.bottom-o.bottom,o.top-f.top),a=r.reduce((f,m)=>Math.max(f,l(m)),0),h=f=>(e==="x"?p:g)(A(f,o))>0;return a>(e==="x"?ft:1)?{text:t,by:i,axis:e,px:a,
isWhole:!r.some(h)}:null};for(let o of w(t.box)){if(o[e]==="scroll")return null;let i=o[e]==="clip"?s(o.rect,o):null;if(i)return i}return L(t.box)?s({left:0,top:0,right:innerWidth,bottom:innerHeight},
null):e==="x"&&n.x==="clip"?s(n.viewport,null):null}function ut({text:t,by:e,axis:n}){let s=w(t.box),o=e?s.slice(0,s.indexOf(e)+1):s;if(t.box.element.closest("[aria-hidden=true], [inert], [aria-rolede\
scription=carousel]")||o.some(({style:l})=>l.webkitLineClamp!=="none"||l.maskImage!=="none")||o.some(l=>l!==e&&dt(l)))return!0;if(!e)return!1;if(n==="x")return e.style.textOverflow!=="clip"&&!/flex|grid/.
test(e.style.display)||e.element.scrollLeft!==0||pt(o);let i=/height|grid-template-rows/.test(e.style.transitionProperty)||e.element.scrollTop!==0,r=[e.element.previousElementSibling,e.element,e.element.
nextElementSibling];return i||r.some(l=>l?.matches("[aria-expanded=false], :has(> [aria-expanded=false])"))}function dt({element:t,style:e}){let n=/absolute|fixed/.test(e.position)&&/-50%/.test(b(t,"t\
ransform")+e.translate);return(e.transform!=="none"||e.translate!=="none")&&!n||t.getAnimations().length>0}function pt(t){let{rect:e}=t[t.length-1];return t.some(({children:n,style:s})=>{let[o,i]=[n[0],
n.at(-1)];return!i||n.length<3||s.display.startsWith("table")||i.rect.left<e.right?!1:n.every(r=>Math.abs(p(r.rect)-p(o.rect))<1)})}function ht(t,e,n,s){let o=w(t),i=e?.rect??s.viewport,r=n==="x"?p:g,
l=o.slice(0,e?o.indexOf(e):void 0).filter(({rect:c})=>r(c)>r(i)),[a,h,f]=n==="x"?["width","min-width","max-width"]:["height","min-height","max-height"],m=l.reverse().flatMap(c=>[[c,h],[c,a]]);e&&m.push(
[e,f],[e,a]);let d=m.find(([{element:c},u])=>/^[1-9][\d.]*px$/.test(b(c,u)));return d?T(d[0].element,d[1]):e&&T(e.element,`overflow-${n}`)}var S=1,mt=/^(img|video|canvas|iframe|svg|embed|object|input|select|textarea)$/;function Q(t){let e=o=>o.scrollWidth>o.clientWidth+S,n=t.boxes.filter(o=>o.x==="scroll"&&e(o.element)&&xt(o,t));return[...t.
x==="scroll"&&e(document.scrollingElement??document.documentElement)?[null]:[],...n].flatMap(o=>gt(t,o))}function xt({element:t,rect:e},{viewport:n}){return p(e)>=p(n)/2&&g(e)>=g(n)/2&&(t.matches("bod\
y, main, [role=main]")||t.querySelector("main, [role=main], h1")!==null)}function gt(t,e){let n=e?e.rect.left+e.element.clientLeft-e.element.scrollLeft:t.viewport.left,s=e?e.element.clientWidth:p(t.viewport),
o=getComputedStyle(e?.element??document.body??document.documentElement).direction==="rtl",i=c=>o?n-c.left:c.right-n-s,r=c=>(c?w(c).find(({x:u})=>u!=="visible")??null:null)===e,l=c=>e!==null||!L(c),a=c=>i(
c.rect)>S&&p(c.rect)>0&&r(c.container)&&l(c),h=new Set(t.boxes.filter(a)),f=c=>c!==null&&w(c).some(u=>h.has(u)),m=new Map,d=(c,u)=>{u>(m.get(c.box)?.px??0)&&m.set(c.box,{...c,px:u})};for(let c of h)f(
c.container)||d(wt(c,s),i(c.rect));for(let{box:c,lines:u}of t.texts){let x=u.reduce((v,E)=>Math.max(v,i(E)),0);x>S&&r(c)&&l(c)&&!f(c)&&d($(c),x)}if(m.size===0){let c=({element:x,rect:v})=>i({...v,left:v.
right-x.scrollWidth,right:v.left+x.scrollWidth}),u=t.boxes.findLast(x=>c(x)>S&&r(x)&&l(x));u&&d({box:u,property:""},c(u))}return[...m.values()].map(({box:c,property:u,px:x})=>({at:M(c.element),pane:e&&
M(e.element),px:x,width:Math.max(p(c.rect),c.element.scrollWidth),rule:u?T(c.element,u):null}))}function wt(t,e){let{parent:n,style:s}=t,o=!/absolute|fixed/.test(s.position),i=o&&n?Math.min(e,B(n)):e,
r=p(t.rect)>i+S,l=r?X(t):null;if(l)return l;if(W(s))return{box:t,property:s.transform==="none"?"translate":"transform"};let a=s.position!=="static"&&["left","right"].find(f=>!/^(auto|0px)$/.test(b(t.element,
f)));if(a)return{box:t,property:a};if(n&&o){let{display:f,flexDirection:m,flexWrap:d}=n.style;if(f.endsWith("grid"))return{box:n,property:"grid-template-columns"};if(f.endsWith("flex")&&m.startsWith("\
row")&&d==="nowrap"&&n.children.length>1)return n.children.filter(u=>p(u.rect)>i+S).map(X).find(Boolean)??{box:n,property:"flex-wrap"};if(s.display.startsWith("inline")&&n.style.textWrapMode==="nowrap")
return $(n)}let h=["margin-right","margin-left"].find(f=>(r?-1:1)*parseFloat(s.getPropertyValue(f))>0);return{box:t,property:h??(b(t.element,"width")==="auto"?"":"width")}}function X(t){let{element:e,
style:n,rect:s}=t,o=l=>/^[\d.]+px$|^calc/.test(b(e,l));if(o("min-width")&&parseFloat(n.minWidth)>=parseFloat(n.width)-S)return{box:t,property:"min-width"};if(o("flex-basis")&&n.flexShrink==="0")return{
box:t,property:"flex-basis"};let i=b(e,"width");if(o("width")||parseFloat(i)>100)return{box:t,property:"width"};if(i==="100%"&&n.boxSizing==="content-box"&&p(s)>parseFloat(n.width)+S)return{box:t,property:"\
box-sizing"};if(mt.test(e.localName))return{box:t,property:"max-width"};let r=t.children.filter(l=>p(l.rect)>=B(t)*.8);for(let l of r){let a=X(l);if(a)return a}return i==="max-content"?{box:t,property:"\
width"}:n.textWrapMode==="nowrap"?$(t):null}function $(t){if(t.style.textWrapMode!=="nowrap")return{box:t,property:"overflow-wrap"};for(;t.parent?.style.textWrapMode==="nowrap";)t=t.parent;return{box:t,
property:"white-space"}}function B({parent:t,rect:e,style:n}){return t&&/^(contents|inline)$/.test(n.display)?B(t):p(e)-parseFloat(n.paddingLeft)-parseFloat(n.paddingRight)}var J=4,K=64,yt=400,vt=64,Z="button, input:not([type=range]), select, textarea, [role=button]";function nt(t){let n=[...t.texts.filter(({box:o})=>!Ot(o)).flatMap(o=>o.lines.map(i=>({box:o.box,rect:tt(
R(i),o.box),text:o}))),...t.boxes.filter(_).map(o=>({box:o,rect:tt(o.rect,o.container),text:null}))].filter(({rect:o})=>p(o)>0&&g(o)>0),s=new Map;for(let[o,i]of St(n)){let r=A(o.rect,i.rect);if(p(r)<J||
g(r)<(o.text||i.text?2:J))continue;let l=ot(o.box,i.box);if(l.every(x=>x.length===0))continue;let a=(O(l[0])-O(l[1])||o.box.order-i.box.order)>0,[h,f]=a?[o,i]:[i,o],[m,d]=a?l:l.toReversed(),c=Mt(h,f,m,
d),u=`${m[0]?.order} ${d[0]?.order}`;c&&p(r)>(s.get(u)?.px??0)&&s.set(u,{kind:c,upper:h.box,lower:f.box,px:p(r)})}return[...s.values(),...bt(t,n)].map(({kind:o,upper:i,lower:r,px:l})=>({kind:o,px:l,upper:M(
i.element),lower:M(r.element)}))}function Mt(t,e,n,s){if([...n,...s].some(Et)||n.some(et))return null;if(t.text&&e.text)return O(n)>=0&&n.some(_)||t.text.node.data.trim()===e.text.node.data.trim()?null:
"text";if(t.text||n.length===0)return null;if(e.text){let r=O(n)>=0||t.box.element.matches(`img, ${Z}`),l=e.text.lines.every(a=>N(t.rect,R(a)))&&N(t.rect,e.box.rect);return r&&!l&&!s.some(et)?"covers":
null}let o=[t,e].every(({box:r})=>r.element.matches(Z)),i=e.box.element.matches("input, textarea, select")&&!t.box.element.matches("input, textarea, select")&&O(n)>=0;return o&&s.length>0&&!i&&!N(e.rect,
t.rect)&&!N(t.rect,e.rect)?"controls":null}function bt({boxes:t,viewport:e},n){let s=o=>o.style.position==="fixed"&&Math.abs(o.rect.top)<1&&g(o.rect)<g(e)/3&&p(o.rect)>p(e)*.9&&_(o);return t.filter(s).
flatMap(o=>{let i=n.find(({box:r,rect:l,text:a})=>{if(!a||r.layer||l.top<e.top||l.bottom-e.top>o.rect.bottom)return!1;let[h,f]=ot(o,r);return O(h)>O(f)&&l.right>e.left&&!r.element.closest('a[href^="#"\
]')});return i?{kind:"covers",upper:o,lower:i.box,px:p(i.rect)}:[]})}function*St(t){let e=new Map;for(let n of t){let s=Math.floor(n.rect.top/K),o=Math.min(Math.floor(n.rect.bottom/K),s+100);for(let i=s;i<=
o;i++){let r=`${n.box.layer?.order} ${i}`,l=e.get(r)??[];for(let a of l)yield[a,n];l.length<yt&&l.push(n),e.set(r,l)}}}function ot(t,e){let n=[t,e].map(o=>{let i=[];for(let r=o;r;r=r.parent)i.push(r);
return i.reverse()}),s=0;for(;n[0][s]&&n[0][s]===n[1][s];)s++;return n.map(o=>o.slice(s))}function O(t){let e=({style:s})=>s.position!=="static"||W(s),n=t.find(s=>s.style.zIndex!=="auto"&&(e(s)||/flex|grid/.
test(s.parent?.style.display??"")));return n?Number(n.style.zIndex):t.some(e)?0:-.5}function tt(t,e){for(let{x:n,y:s,rect:o}of e?w(e):[]){if(n==="scroll"||s==="scroll")break;let{left:i,right:r,top:l,bottom:a}=t;
t=A(t,{...n==="clip"?{left:o.left,right:o.right}:{left:i,right:r},...s==="clip"?{top:o.top,bottom:o.bottom}:{top:l,bottom:a}})}return t}function _({element:t,isVisible:e,style:n}){if(!e||n.opacity!=="\
1"||n.mixBlendMode!=="normal"||n.clipPath!=="none"||n.display==="inline"&&t.getClientRects().length>1)return!1;let s=/^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(n.backgroundColor);return t instanceof
HTMLImageElement||!s||Number(s[1]??s[2])>.9}function et(t){if(t.style.position!=="absolute")return!1;let e=[t,...t.children].find(_);return e!==void 0&&(g(e.rect)>vt||e.style.boxShadow!=="none"&&t.style.
zIndex!=="auto")}function Et({style:t}){return t.rotate!=="none"||t.transform!=="none"&&!/^matrix\([\d.]+, 0, 0, /.test(t.transform)}function Ot({element:t,style:e}){return Number(e.opacity)<.3||t.closest(
"[aria-hidden=true], ruby")!==null}function N(t,e){return t.left<=e.left+1&&t.right>=e.right-1&&t.top<=e.top+1&&t.bottom>=e.bottom-1}var Pt=5,Tt=16;function H(){let t=Y(),e=Math.min(innerWidth,innerHeight)>=Tt;return{width:t.viewport.right-t.viewport.left,isShrunk:Wt(),isPartial:t.isPartial,overflows:V(e?Q(t):[]),cuts:V(e?q(t):[]),
overlaps:V(e?nt(t):[])}}function Wt(){return window===top&&(visualViewport?.scale??1)<1&&document.documentElement.clientWidth>screen.width}function V(t){return{count:t.length,worst:t.sort((e,n)=>n.px-
e.px).slice(0,Pt)}}result=H();
return result;
}
)
