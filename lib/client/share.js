// Copies a link and shows it as a QR code, with the HTML that embeds its figure.

import { button, copySelection, html, showDialog } from "./dom.js";

const field = (label, value) => html("input", { type: "text", readonly: true, value, "aria-label": label });

export async function share(root, link, host, embedCode) {
  const code = html("img", { alt: "Making the QR code…" });
  const status = html("p", { role: "status" });
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(link).hostname);

  function copy(from, name) {
    from.select();
    const copied = copySelection() ? `${name} copied.` : "Now press Ctrl+C.";
    status.textContent = isLocal ? `${copied} It opens only on this computer. ${host.localAdvice}` : copied;
  }

  const row = (name, text) => {
    const box = field(name, text);
    const copier = button(`Copy ${name.toLowerCase()}`, () => copy(box, name));
    return html("div", { class: "row" }, box, copier);
  };
  const rows = [row("Link", link), ...(embedCode ? [row("Embed code", embedCode)] : [])];
  const close = button("Close", () => dialog.close());
  const dialog = showDialog(root, "Share", html("div", { class: "code" }, code), ...rows, status, close);
  dialog.classList.add("share");
  copy(rows[0].firstChild, "Link");
  const { image, error } = await host.ask({ qr: link });
  Object.assign(code, image ? { src: image, alt: "QR code of the link" } : { alt: error });
}
