/** The bytes of a data URL. `fetch` would read them too, but a Content-Security-Policy may forbid that. */
export function bytesOfDataUrl(url: string): Uint8Array<ArrayBuffer> {
  const comma = url.indexOf(',');
  const data = url
    .slice(comma + 1)
    .replace(/%[\da-f]{2}/gi, (code) => String.fromCharCode(parseInt(code.slice(1), 16)));
  return Uint8Array.from(/;base64$/i.test(url.slice(0, comma)) ? atob(data) : data, (char) => char.charCodeAt(0));
}
