//! Moving a slider that a script draws, by its keys or else by the pointer. They are released only
//! at the end, so that a page that commits on release gets one value.

use serde::Deserialize;
use tabwarden_access::{Element, Input, PAGE_TIMEOUT, Result};

use super::fields::arm_field;
use super::keys::{Chord, Key};
use super::operation::{Operation, Receiver, run_in_page};

/// The keys that usually raise and lower a value.
const ARROWS: [(&str, &str); 2] = [("ArrowRight", "ArrowLeft"), ("ArrowUp", "ArrowDown")];
const PAGES: (&str, &str) = ("PageUp", "PageDown");
/// A value that is more steps away than this is approached by pages.
const FAR_STEPS: f64 = 30.0;
const MAX_KEYS_AT_ONCE: usize = 50;
const MAX_KEYS: usize = 3000;
const TOLERANCE: f64 = 1e-9;

/// What `beginSlide` in the page script returns.
#[derive(Deserialize)]
struct Start {
    at: f64,
    wanted: f64,
}

/// A pair of keys that was seen to move the slider, and how far.
#[derive(Clone, Copy)]
struct Stride {
    up: &'static str,
    down: &'static str,
    size: f64,
}

struct Slide<'a> {
    op: &'a Operation,
    input: &'a mut Input,
    receiver: &'a Receiver,
    at: f64,
    wanted: f64,
    /// Whether any key was seen to move it.
    has_keys: bool,
    keys_sent: usize,
    held: Option<Key>,
}

/// Goes as near to the value as the keys do. Reading back tells how near that is.
pub async fn slide(
    op: &Operation,
    input: &mut Input,
    receiver: &Receiver,
    slider: &Element,
    text: &str,
) -> Result<()> {
    let beginning = slider.call("beginSlide", (slider.id, text));
    let Some(Start { at, wanted }) = run_in_page(input, &slider.frame, beginning).await? else {
        return Ok(());
    };
    let mut slide = Slide {
        op,
        input,
        receiver,
        at,
        wanted,
        has_keys: false,
        keys_sent: 0,
        held: None,
    };
    let outcome = slide.run().await;
    let is_stuck = !slide.has_keys && slide.gap().abs() >= TOLERANCE;
    let has_moved = slide.at != at;
    if let Some(key) = slide.held {
        let _ = op.tab.wait(PAGE_TIMEOUT, key.release(input)).await;
    }
    outcome?;
    if is_stuck || (has_moved && commits_only_by_pointer(slider).await) {
        let dragging = slider.call::<()>("dragSlider", (slider.id, wanted));
        run_in_page(input, &slider.frame, dragging).await?;
    }
    Ok(())
}

async fn commits_only_by_pointer(slider: &Element) -> bool {
    let asking = slider.frame.listened_events("slider", slider.id);
    let events = asking.await.ok().flatten().unwrap_or_default();
    let hears = |kind: &str| events.iter().any(|event| event == kind);
    (hears("pointerup") || hears("mouseup")) && !hears("keyup")
}

impl Slide<'_> {
    fn gap(&self) -> f64 {
        self.wanted - self.at
    }

    async fn run(&mut self) -> Result<()> {
        if self.gap().abs() < TOLERANCE {
            return Ok(());
        }
        let mut step = None;
        // From right to left, the key towards the value may be the one that is stuck at an end.
        for (up, down) in ARROWS
            .into_iter()
            .chain(ARROWS.map(|(up, down)| (down, up)))
        {
            step = self.try_keys(up, down).await?;
            if step.is_some() {
                break;
            }
        }
        let Some(step) = step else { return Ok(()) };
        self.has_keys = true;
        if self.gap().abs() > step.size * FAR_STEPS
            && let Some(page) = self.try_keys(PAGES.0, PAGES.1).await?
        {
            self.approach(page).await?;
        }
        self.approach(step).await
    }

    async fn try_keys(&mut self, up: &'static str, down: &'static str) -> Result<Option<Stride>> {
        let rises = self.gap() > 0.0;
        let moved = self.press(if rises { up } else { down }, 1).await?;
        let (up, down) = match (moved > 0.0) == rises {
            true => (up, down),
            false => (down, up),
        };
        let size = moved.abs();
        Ok((size > TOLERANCE).then_some(Stride { up, down, size }))
    }

    async fn approach(&mut self, Stride { up, down, size }: Stride) -> Result<()> {
        while self.keys_sent < MAX_KEYS {
            let gap = self.gap();
            let times = ((gap.abs() / size).round() as usize).min(MAX_KEYS_AT_ONCE);
            if times == 0 {
                break;
            }
            self.press(if gap > 0.0 { up } else { down }, times).await?;
            if self.gap().abs() > gap.abs() - TOLERANCE {
                break;
            }
        }
        Ok(())
    }

    /// Returns how far it moved: 0 once it has lost the focus or left the page.
    async fn press(&mut self, name: &str, times: usize) -> Result<f64> {
        let (op, frame) = (self.op, &self.receiver.frame);
        if !arm_field(op, self.receiver).await.unwrap_or(false) {
            return Ok(0.0);
        }
        let events = self
            .held
            .insert(Chord::parse(name)?.key)
            .hold(self.input, times);
        op.confirm(self.input, frame, events).await?;
        self.keys_sent += times;
        let now = frame.call::<Option<f64>>("sliderPosition", (self.receiver.id(),));
        let now = now.await.ok().flatten().unwrap_or(self.at);
        Ok(now - std::mem::replace(&mut self.at, now))
    }
}
