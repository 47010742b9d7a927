//! The frames of a tab, each named by the ref of the element that holds it.

use std::time::Duration;

use tabwarden_access::{Element, Error, Frame, Result, Tab, parse_url};
use tabwarden_text::clip;

use crate::bindings::wit::pinned_script::ChildFrame;
use crate::bindings::wit::types as wit;
use crate::element::Described;

const MAX_TEXT_CHARS: usize = 120;
const MAX_FRAMES: usize = 100;
/// One stuck frame, such as an advertisement, must not hold up the list.
const FRAME_TIMEOUT: Duration = Duration::from_secs(3);

pub async fn held_by(tab: &Tab, holder: Option<&str>) -> Result<Frame> {
    let Some(holder) = holder else {
        return tab.main_frame();
    };
    let element = tab.element(holder)?;
    require(&element).await?;
    let mut children = element.frame.children().await?.into_iter();
    let child = children.find(|(owner, _)| *owner == element.id);
    child.map(|(_, frame)| frame).ok_or_else(|| {
        Error::Invalid(format!(
            "The element {holder} holds no frame. Give the ref of an iframe."
        ))
    })
}

/// The page script's id for a ref, which must be one of this frame's.
pub async fn element_in(frame: &Frame, reference: &str) -> Result<u32> {
    let element = frame.tab().element(reference)?;
    if element.frame != *frame {
        return Err(Error::Invalid(format!(
            "The element {reference} is in another frame. Run the script in that frame."
        )));
    }
    require(&element).await?;
    Ok(element.id)
}

/// Those of the elements that are still in the page.
pub async fn describe(frame: &Frame, ids: &[u32]) -> Result<Vec<wit::Element>> {
    let described: Vec<Described> = frame.call("describeEach", (ids,)).await?;
    let shortened = |described: Described| {
        let mut element = described.in_frame(frame);
        element.text = clip(&element.text, MAX_TEXT_CHARS);
        element
    };
    Ok(described.into_iter().map(shortened).collect())
}

/// Adds the frames inside `frame`.
pub async fn list(frame: &Frame, found: &mut Vec<ChildFrame>) -> Result<()> {
    for (owner, child) in frame.children().await? {
        if found.len() >= MAX_FRAMES {
            break;
        }
        let described = describe(frame, &[owner]).await?;
        let (Some(holder), Ok(site)) = (described.into_iter().next(), child.site()) else {
            continue;
        };
        let origin = parse_url(&site).map(|url| url.origin().ascii_serialization());
        let withheld = !child.is_shown();
        found.push(ChildFrame {
            holder,
            origin: origin.unwrap_or_else(|_| "null".into()),
            withheld,
        });
        if !withheld {
            match tokio::time::timeout(FRAME_TIMEOUT, Box::pin(list(&child, found))).await {
                Err(_) | Ok(Ok(()) | Err(Error::NotReady(_) | Error::Timeout(_))) => {}
                Ok(Err(error)) => return Err(error),
            }
        }
    }
    Ok(())
}

async fn require(element: &Element) -> Result<()> {
    element.call("requireElement", (element.id,)).await
}
