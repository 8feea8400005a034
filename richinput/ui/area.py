"""The preview as a widget."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from prompt_toolkit.widgets import TextArea

from richinput.config.options import Config
from richinput.ui.attach import Attachment
from richinput.ui.field.state import HostKind

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from richinput.ui.keywords import AreaKeywords


class MarkdownArea(TextArea):
    """A TextArea with the preview attached. Its preferred height is its rendered height."""

    def __init__(
        self,
        text: str = "",
        *arguments: Any,
        config: Config | None = None,
        **keywords: Unpack[AreaKeywords],
    ) -> None:
        super().__init__(text, *arguments, **keywords)
        self._attachment = Attachment(self, HostKind.OWN_AREA, config, True)
        self._field = self._attachment._field

    @property
    def loaded_images(self) -> tuple[str, ...]:
        """The real paths of the draft's images that have been read and are shown."""
        return self._attachment.loaded_images

    @property
    def config(self) -> Config:
        return self._field.config

    @config.setter
    def config(self, config: Config) -> None:
        self._attachment._update(config)
