// A frame sandboxed without allow-same-origin cannot load the page's modules or reach its server.
// This is a classic script, which it can load.
if (origin === "null") {
  const notice = document.createElement("p");
  notice.className = "notice warn";
  notice.textContent =
    'This plot needs its frame to have sandbox="allow-scripts allow-same-origin", or no sandbox.';
  document.body.replaceChildren(notice);
}
