function (given) {
'use strict';
let result;
var s=globalThis;function w(t,e){let n=s.film?.context.canvas;if(s.film&&n?.width===t&&n.height===e)return s.film;s.film?.encoder.close();let o=[],a=new VideoEncoder({output:i=>o.push(i),error(){}}),r=Math.
max(5e5,t*e*3);a.configure({codec:"vp8",width:t,height:e,framerate:15,bitrate:r});let c=new OffscreenCanvas(t,e).getContext("2d",{alpha:!1});return s.film={encoder:a,context:c,chunks:o}}function y(t,e){
let{width:n,height:o}=t.canvas;if(t.fillStyle="#444",t.fillRect(0,0,n,o),e){let a=Math.min(1,n/e.width,o/e.height),[r,c]=[e.width*a,e.height*a];t.drawImage(e,Math.floor((n-r)/2),Math.floor((o-c)/2),r,
c),e.close()}else Object.assign(t,{fillStyle:"#ccc",font:"20px sans-serif",textAlign:"center"}),t.fillText("Withheld by the policy",n/2,o/2)}function p(t){let e="";for(let n=0;n<t.length;n+=8192)e+=String.
fromCharCode(...t.subarray(n,n+8192));return btoa(e)}function _(t){let e=atob(t),n=new Uint8Array(e.length);for(let o=0;o<e.length;o++)n[o]=e.charCodeAt(o);return createImageBitmap(new Blob([n],{type:"\
image/jpeg"}))}async function f({jpeg:t,ms:e,size:n,isKey:o}){let a=t===null?null:await _(t),[r,c]=(n??[a?.width??2,a?.height??2]).map(u=>u+u%2),{encoder:i,context:h,chunks:g}=w(r,c);y(h,a);let d=new VideoFrame(
h.canvas,{timestamp:e*1e3,duration:66e3,alpha:"discard"});i.encode(d,{keyFrame:o}),d.close(),await i.flush();let[l]=g.splice(0);if(!l)throw new Error("the encoder dropped a frame");let m=new Uint8Array(
l.byteLength);return l.copyTo(m),JSON.stringify({size:[r,c],isKey:l.type==="key",data:p(m)})}result=f(given);
return result;
}
