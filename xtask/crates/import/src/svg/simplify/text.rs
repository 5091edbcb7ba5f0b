//! Reports visible text and HTML, which cannot be drawn the same way on every machine.

use gridsprite_model::diagnostic::Diagnostic;
use roxmltree::Node;

use super::Simplifier;
use super::styled::StyledNode;
use crate::svg::file::name_of;

impl<'a> Simplifier<'a> {
    pub(super) fn check_text(&mut self, text: &StyledNode<'a>) -> Result<(), Diagnostic> {
        if !self.has_visible_text(text)? {
            return Ok(());
        }
        let message = "an SVG's text would depend on the fonts that are installed";
        let help = "turn it into paths, as with Inkscape's Path > Object to Path";
        Err(self.file.error(text.node, message).help(help))
    }

    fn has_visible_text(&mut self, element: &StyledNode<'a>) -> Result<bool, Diagnostic> {
        let has_size = !matches!(element.style.fonts.own, Ok(0.0));
        if element.node.children().any(is_nonblank_text) && has_size && element.has_ink()? {
            return Ok(true);
        }
        for child in element.node.children().filter(Node::is_element) {
            if matches!(name_of(child), "" | "desc" | "metadata" | "style" | "title") {
                continue;
            }
            let span = self.styled(child, element)?;
            if span.is_displayed()? && (name_of(child) == "tref" || self.has_visible_text(&span)?) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reports `<foreignObject>` or `<mesh>` as an error, unless it is empty or hidden.
    pub(super) fn check_foreign(&self, element: &StyledNode<'a>) -> Result<(), Diagnostic> {
        let has_content = element.node.children().any(|it| it.is_element() || is_nonblank_text(it));
        if !has_content || element.context.is_transparent || !element.is_visible()? {
            return Ok(());
        }
        let message = format!("cannot draw `<{}>`", name_of(element.node));
        let help = "turn what it holds into paths, or export the picture as a PNG";
        Err(self.file.error(element.node, message).help(help))
    }
}

fn is_nonblank_text(node: Node<'_, '_>) -> bool {
    node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())
}
