// Pages with a card, a shelf to drag it to, and a button, which tell of each drop and click.

const LAYOUT = `<style>div { position: absolute; top: 60px; width: 140px; height: 100px; border: 1px solid; user-select: none }</style>
  <button onclick="tell('clicked')">Next</button>
  <div id=card style="left: 10px">Card</div><div id=zone class=takes style="left: 400px">Shelf</div>`;

/** Each makes a page that runs the script `start` when the drag begins, and `enter` when it first reaches the shelf. */
export const DRAG_PAGES = {
  'HTML drag and drop': ({ start = '', enter = '' }) => `${LAYOUT}<script>
    let entered = false;
    card.draggable = true;
    card.ondragstart = (event) => { event.dataTransfer.setData('text/plain', 'card'); ${start} };
    zone.ondragenter = () => { if (!entered) { entered = true; ${enter} } };
    for (const type of ['dragenter', 'dragover']) addEventListener(type, (event) => event.target.matches('.takes') && event.preventDefault());
    addEventListener('drop', (event) => { event.preventDefault(); tell('dropped'); });
  </script>`,
  // As in most libraries, the card is dropped on the last place that it was moved over.
  'dragging by pointer events': ({ start = '', enter = '' }) => `${LAYOUT}<script>
    let [held, moved, entered, over] = [false, false, false, false];
    card.onpointerdown = () => ([held, moved, over] = [true, false, false]);
    addEventListener('pointermove', (event) => {
      if (!held) return;
      if (!moved) { moved = true; ${start} }
      over = event.target.matches('.takes');
      if (over && !entered) { entered = true; ${enter} }
    });
    addEventListener('pointerup', (event) => {
      if (held && (over || event.target.matches('.takes'))) tell('dropped');
      held = false;
    });
    addEventListener('pointercancel', () => (held = false));
  </script>`,
};

/** Script that tells of a pointer that moves with a button down, or of a drag that is still going on. */
export const TELL_IF_HELD = `
  addEventListener('pointermove', (event) => event.buttons && tell('held'));
  addEventListener('dragover', () => tell('held'))`;
