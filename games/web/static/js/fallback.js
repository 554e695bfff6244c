/** Is written into each page. Until app.js has started, it gives the page its `noscript` parts. */
{
  let hasStarted = false;
  let hasFallenBack = false;

  /** Going there while the server restarts would end on the browser's error page. @param {string} address */
  const goWhenUp = (address) => {
    const probe = new XMLHttpRequest();
    probe.open("GET", "/healthz");
    probe.timeout = 5000;
    probe.onloadend = () => {
      if (probe.status !== 200) setTimeout(goWhenUp, 2000, address);
      else if (new URL(address, location.href).href === location.href.split("#")[0]) location.reload();
      else location.replace(address);
    };
    probe.send();
  };

  const fallBack = () => {
    if (hasStarted || hasFallenBack) return;
    hasFallenBack = true;
    for (const noscript of Array.from(document.querySelectorAll("noscript"))) {
      const parts = document.createElement("template");
      parts.innerHTML = noscript.textContent || "";
      const refresh = parts.content.querySelector("meta");
      if (refresh) {
        const [seconds, address] = refresh.content.split("; url=");
        setTimeout(goWhenUp, Number(seconds) * 1000, address || "");
        refresh.remove();
      }
      noscript.replaceWith(parts.content);
    }
  };

  addEventListener("scriptstarted", () => {
    hasStarted = true;
    if (hasFallenBack) goWhenUp(""); // It was only slow, and is in the cache now.
  });
  addEventListener("scriptfailed", () => {
    hasStarted = false;
    fallBack();
  });
  addEventListener("DOMContentLoaded", () => setTimeout(fallBack, 200));
  document.addEventListener("readystatechange", () => setTimeout(fallBack, 8000));
}
