"""Writing a document of proofs from any screen, without holding it up."""

from collections.abc import Callable

from regretlab.proofs import export
from regretlab.proofs.document import Document
from regretlab.proofs.words import unfinished_parts
from regretlab_tui.ui.page import Page
from regretlab_tui.ui.phrases import printable
from regretlab_tui.ui.workers import Latest


def export_from(page: Page, stem: str, make: Callable[[], Document]) -> None:
    def write(document: Document) -> None:
        page.export_all(export.in_every_format(document, stem))
        if document.unfinished:
            page.warn(printable(unfinished_parts(document.unfinished)), "Not complete")

    Latest(page.app, lambda work: work(), write).ask(make)
