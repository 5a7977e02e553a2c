// Copies a link and shows it as a QR code, with the HTML that embeds its figure.

import { button, copySelection, html, showDialog } from "./dom.js";
import { embedCode } from "./embed.js";

const field = (label, value) => html("input", { type: "text", readonly: true, value, "aria-label": label });

/** With a `title`, the link's figure can be embedded under that name. */
export async function share(root, url, host, title) {
  if (host.joinAt) url.hostname = host.joinAt;
  const link = url.href;
  const code = html("img", { alt: "Making the QR code…" });
  const status = html("p", { role: "status" });
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(url.hostname);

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
  const rows = [row("Link", link), ...(title ? [row("Embed code", embedCode(url, title))] : [])];
  const close = button("Close", () => dialog.close());
  const dialog = showDialog(root, "Share", html("div", { class: "code" }, code), ...rows, status, close);
  dialog.classList.add("share");
  copy(rows[0].firstChild, "Link");
  const { image, error } = await host.ask({ qr: link });
  if (image) Object.assign(code, { src: image, alt: "QR code of the link" });
  else code.parentNode.replaceWith(html("p", {}, error));
}
