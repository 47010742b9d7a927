//! `capture`: screenshots and the viewport.

use tabwarden_audit::Action;
use tabwarden_browser::{ColorScheme, Format, Region};
use tabwarden_policy::cap::Capture;

use super::Reply;
use crate::call::Matter;
use crate::sandbox::Guest;
use crate::sandbox::bindings::wit::capture as wit;

impl wit::Host for Guest {
    async fn measure(&mut self) -> Reply<wit::Layout> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<Capture>().await?;
            let layout = session.measure(&permit).await?;
            Ok(wit::Layout {
                viewport: layout.viewport.into(),
                page: layout.page.into(),
            })
        })
        .await
    }

    async fn bounds(&mut self, target: String) -> Reply<wit::Region> {
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<Capture>().await?;
            Ok(session.bounds(&permit, &target).await?.into())
        })
        .await
    }

    async fn resize(&mut self, width: u32, height: u32) -> Reply<()> {
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let permit = scope
                .permit::<Capture>(
                    "",
                    Matter::new(&session.url(), Action::Viewport { width, height }),
                )
                .await?;
            let step = format!("resize the viewport to {width}x{height}");
            scope
                .authority()
                .perform(&step, session.resize(&permit, width, height))
                .await
        })
        .await
    }

    async fn set_color_scheme(&mut self, scheme: wit::ColorScheme) -> Reply<()> {
        let (scheme, step) = match scheme {
            wit::ColorScheme::Light => (ColorScheme::Light, "use the light color scheme"),
            wit::ColorScheme::Dark => (ColorScheme::Dark, "use the dark color scheme"),
        };
        self.import(|scope| async move {
            let mut session = scope.session().await?;
            let permit = scope
                .permit::<Capture>("", Matter::other(&session.url(), step))
                .await?;
            scope
                .authority()
                .perform(step, session.set_color_scheme(&permit, scheme))
                .await
        })
        .await
    }

    async fn shoot(
        &mut self,
        region: wit::Region,
        scale: f64,
        format: wit::Format,
    ) -> Reply<wit::Image> {
        let wit::Region {
            x,
            y,
            width,
            height,
        } = region;
        let format = match format {
            wit::Format::Png => Format::Png,
            wit::Format::Jpeg(quality) => Format::Jpeg(quality),
        };
        self.import(|scope| async move {
            let (mut session, permit) = scope.look::<Capture>().await?;
            let image = session
                .shoot(
                    &permit,
                    Region {
                        x,
                        y,
                        width,
                        height,
                    },
                    scale,
                    format,
                )
                .await?;
            Ok(wit::Image {
                mime_type: image.mime_type.into(),
                data: image.data,
            })
        })
        .await
    }
}

impl From<Region> for wit::Region {
    fn from(
        Region {
            x,
            y,
            width,
            height,
        }: Region,
    ) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }
}
