// Pages for the layout audit, each for a viewport of 400 by 700 pixels.

const WORDS = 'The quick brown fox jumps over the lazy dog, and then it does so again. ';
const PICTURE = `data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='900' height='60'/>`;

export const page = (css, body) => `<meta name=viewport content="width=device-width"><style>body { margin: 0; font: 16px sans-serif } ${css}</style>${body}`;

/** Each has one fault, and the line that must report it. */
export const FAULTS = {
  'a fixed width': [
    page('.card { width: 100px } main .card { width: 600px } @media print { .card { width: 600px } }', `<main><div class=card><h2>Plan</h2><p>${WORDS}</div></main>`),
    /^Overflow: div\.card .* is 600 px wide and ends 200 px past the viewport: main \.card \{ width: 600px \}/,
  ],
  'a table that a cell stretches': [
    page('.name { min-width: 520px }', '<table><tr><td><div class=name>Name</div></table>'),
    /^Overflow: div\.name .*\.name \{ min-width: 520px \}/,
  ],
  'a row that does not wrap': [
    page('nav { display: flex } nav a { flex: none; width: 150px }', '<nav><a>One</a><a>Two</a><a>Three</a><a>Four</a></nav>'),
    /^Overflow: nav .*200 px past the viewport: flex-wrap: nowrap/,
  ],
  'grid columns': [
    page('.grid { display: grid; grid-template-columns: repeat(3, 200px) }', '<div class=grid><p>A<p>B<p>C<p>D<p>E<p>F</div>'),
    /^Overflow: div\.grid .*\.grid \{ grid-template-columns: repeat\(3, 200px\) \}/,
  ],
  'a picture': [page('', `<p><img id=hero alt=Hero src="${PICTURE}"></p>`), /^Overflow: img#hero .*max-width: none/],
  'a long word': [page('', `<p id=link>${'abcdefghij'.repeat(9)}</p>`), /^Overflow: p#link .*overflow-wrap: normal/],
  'padding on a full width': [
    page('header { width: 100%; padding: 0 20px }', '<header>Shop</header>'),
    /^Overflow: header .*40 px past the viewport: box-sizing: content-box/,
  ],
  'the main pane of a shell': [
    page('main { height: 100vh; overflow-y: auto } .wide { width: 700px }', '<main><h1>Orders</h1><div class=wide>List</div></main>'),
    /^Overflow: div\.wide .*300 px past main /,
  ],
  'a page that reads from the right': [
    page('.wide { width: 500px }', '<html dir=rtl><div class=wide>שלום</div>'),
    /^Overflow: div\.wide .*100 px past the viewport/,
  ],
  'a closed shadow root': [
    page('', `<x-card></x-card><script>document.querySelector('x-card').attachShadow({ mode: 'closed' }).innerHTML = '<style>p { width: 450px }</style><p>Inside</p>'</script>`),
    /^Overflow: p "Inside" .*p \{ width: 450px \}/,
  ],
  'a label that is cut': [
    page('button { width: 60px; overflow: hidden; white-space: nowrap }', '<button>Add to the basket</button>'),
    /^Cut text: button "Add to the basket" \[ref=e\d+\] loses \d+ px of width: button \{ width: 60px \}/,
  ],
  'a box that is too low': [
    page('.note { height: 30px; overflow: hidden }', `<div class=note><p style="margin: 0">${WORDS.repeat(3)}</div>`),
    /^Cut text: p .* of height to div\.note .*\.note \{ height: 30px \}/,
  ],
  'a dialog that is wider than the screen': [
    page('.sheet { position: fixed; top: 0; left: 0; width: 640px }', `<div class=sheet><p>${WORDS}</div>`),
    /^Cut text: p .* of width to the viewport: \.sheet \{ width: 640px \}/,
  ],
  'text over text': [
    page('.price { position: absolute; top: 20px; left: 30px }', '<h2>Walking boots</h2><span class=price>120 euros</span>'),
    /^Overlap: span\.price .* is drawn over the text of h2 /,
  ],
  'a badge over text': [
    page('.badge { position: absolute; top: 20px; left: 90px; background: red; padding: 4px }', '<h2>Walking boots</h2><span class=badge>Sale</span>'),
    /^Overlap: span\.badge .* hides text of h2 /,
  ],
  'a bar over the heading': [
    page('header { position: fixed; inset: 0 0 auto; height: 70px; background: #eee }', '<header>Shop</header><h1>Basket</h1>'),
    /^Overlap: header .* hides text of h1 "Basket"/,
  ],
  'buttons on each other': [
    page('button { width: 120px } #no { margin-left: -20px }', '<button id=yes>Yes</button><button id=no>No</button>'),
    /^Overlap: button#no .* lies on button#yes /,
  ],
};

/** All that looks like a fault and is meant. */
export const INTENDED = page(
  `.scroller { overflow-x: auto } .scroller table { width: 900px }
  .ellipsis { width: 100px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }
  .clamp { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden }
  .sr-only { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0); white-space: nowrap }
  .far { position: absolute; left: -9999px }
  .drawer { position: fixed; top: 0; right: 0; width: 300px; translate: 100%; background: white }
  .slides { overflow: hidden } .track { display: flex } .track p { flex: 0 0 280px }
  .folded { max-height: 0; overflow: hidden }
  .tight { font-size: 48px; line-height: 0.9 }
  .anchor { position: relative } .menu { position: absolute; top: 0; background: white; box-shadow: 0 2px 8px gray; z-index: 10 }
  .field { position: relative } .field button { position: absolute; left: 150px } .field label { position: absolute; left: 4px }
  .hero { position: relative } .hero img { width: 100% } .hero b { position: absolute; left: 0 }
  .cookies { position: fixed; inset: auto 0 0; background: white } .logo { width: 40px; overflow: hidden; text-indent: -999px }`,
  `<a class=far href=#main>Skip</a><span class=sr-only>${WORDS}</span><nav class=drawer>${WORDS}</nav><div class=logo>Shop</div>
  <h1 class=tight>A heading that is set <em>very</em> tightly</h1>
  <div class=scroller><table><tr><td>${WORDS}<td>${WORDS}</table></div><div class=ellipsis>${WORDS}</div><p class=clamp>${WORDS.repeat(5)}</p>
  <div class=slides><div class=track><p>${WORDS}<p>${WORDS}<p>${WORDS}</div></div><div class=folded>${WORDS}</div>
  <details><summary>More</summary>${WORDS}<p>${WORDS}</details>
  <div class=anchor><p>${WORDS}</p><div class=menu><div>Copy</div><div>Paste</div></div></div>
  <div class=field><label>Search</label><input size=25><button>Go</button></div>
  <div class=hero><img alt="" src="${PICTURE}"><b>On the picture</b></div><p>${WORDS.repeat(9)}</p><div class=cookies>${WORDS}</div>`,
);
