function (given) {
'use strict';
let result;
function g(e){let t="";for(let n=0;n<e.length;n+=32768)t+=String.fromCharCode(...e.subarray(n,n+32768));return btoa(t)}function y(e){let t=atob(e),n=new Uint8Array(t.length);for(let o=0;o<n.length;o++)
n[o]=t.charCodeAt(o);return n.buffer}var w=3,b=5e5,c=globalThis;function C(e,t){let n=c.film?.context.canvas;if(c.film&&n?.width===e&&n.height===t)return c.film;c.film?.encoder.close();let o=[],a=new VideoEncoder({output:i=>o.push(i),error(){}}),
r=Math.max(b,e*t*w);a.configure({codec:"vp8",width:e,height:t,framerate:15,bitrate:r});let s=new OffscreenCanvas(e,t).getContext("2d",{alpha:!1});return c.film={encoder:a,context:s,chunks:o}}function B(e,t){
let{width:n,height:o}=e.canvas;if(e.fillStyle="#444",e.fillRect(0,0,n,o),t){let a=Math.min(1,n/t.width,o/t.height),[r,s]=[t.width*a,t.height*a];e.drawImage(t,Math.floor((n-r)/2),Math.floor((o-s)/2),r,
s),t.close()}else Object.assign(e,{fillStyle:"#ccc",font:"20px sans-serif",textAlign:"center"}),e.fillText("Withheld by the policy",n/2,o/2)}function v(e){return createImageBitmap(new Blob([y(e)],{type:"\
image/jpeg"}))}async function f({jpeg:e,ms:t,size:n,isKey:o}){let a=e===null?null:await v(e),[r,s]=(n??[a?.width??2,a?.height??2]).map(u=>u+u%2),{encoder:i,context:h,chunks:p}=C(r,s);B(h,a);let d=new VideoFrame(
h.canvas,{timestamp:t*1e3,duration:66e3,alpha:"discard"});i.encode(d,{keyFrame:o}),d.close(),await i.flush();let[l]=p.splice(0);if(!l)throw new Error("the encoder dropped a frame");let m=new Uint8Array(
l.byteLength);return l.copyTo(m),JSON.stringify({size:[r,s],isKey:l.type==="key",data:g(m)})}result=f(given);
return result;
}
