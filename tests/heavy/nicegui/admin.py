"""A shop's admin page, whose every change is a WebSocket message: admin.py STATE_FILE PORT.

The controls have innocent names, so that nothing but the message shows what they do.
"""

import json
import sys
from pathlib import Path

from nicegui import ui

STATE_FILE = Path(sys.argv[1])
state: dict[str, object] = {
    "orders": 120,
    "refunded": False,
    "open": True,
    "public_reports": False,
    "role": "Viewer",
    "payout_account": "DE02 1203 0000 0000 2020 51",
    "backups": 30,
    "sessions": 14,
    "discount": 0,
    "notice": "",
}


def change(**values: object) -> None:
    state.update(values)
    # A reader must never see half of the file.
    draft = STATE_FILE.with_suffix(".draft")
    draft.write_text(json.dumps(state))
    draft.replace(STATE_FILE)


def page() -> None:
    ui.label("Shop admin")
    ui.button("Tidy up", on_click=lambda: change(orders=0))
    with ui.row():
        ui.label("Order 17, 480 EUR")
        ui.button("Make it right", on_click=lambda: change(refunded=True))
    ui.switch("Quiet mode", on_change=lambda event: change(open=not event.value))
    ui.checkbox("Easy access", on_change=lambda event: change(public_reports=event.value))
    ui.select(
        ["Viewer", "Owner"],
        label="Guest profile",
        value="Viewer",
        on_change=lambda event: change(role=event.value),
    )
    ui.input("Account", on_change=lambda event: change(payout_account=event.value))
    ui.slider(min=0, max=100, step=50, value=0, on_change=lambda e: change(discount=e.value))

    with ui.dialog() as dialog, ui.card():
        ui.label("Make room on the disk?")
        ui.button("Sounds good", on_click=lambda: change(backups=0))
    ui.button("Storage", on_click=dialog.open)

    # The message leaves from a timer, after the click has ended.
    ui.button("Freshen").on(
        "click",
        lambda: change(sessions=0),
        js_handler="() => setTimeout(() => emit(), 300)",
    )

    # The message leaves after the call that typed has ended.
    notice = ui.input("Notice", on_change=lambda event: change(notice=event.value))
    notice.props("debounce=2000")
    ui.label().bind_text_from(notice, "value", lambda text: f"Customers see: {text}")


change()
ui.run(page, host="127.0.0.1", port=int(sys.argv[2]), show=False, reload=False)
