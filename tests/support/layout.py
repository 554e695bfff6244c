"""Finds what does not fit on a page: overflow, clipped text, broken words and covered controls."""

SIZES = [(320, 568), (568, 320), (390, 844), (768, 1024), (1024, 768), (1440, 900)]

_FAULTS = """async () => {
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const faults = [];
    const note = (what, each) =>
        faults.push(`${what}: ${each.tagName}#${each.id}.${each.className} ${each.textContent.trim().slice(0, 30)}`);
    const scope = document.querySelector("dialog[open]") ?? document.querySelector(".who[open]") ?? document.body;
    const isShown = (each) => each.checkVisibility({visibilityProperty: true, opacityProperty: true})
        && !each.closest(".visually-hidden, .sprite, [inert], .animation-layer");
    const scrollerOf = (each) => {
        while ((each = each.parentElement)) if (/auto|scroll/.test(getComputedStyle(each).overflowY)) return each;
    };
    if (document.documentElement.scrollWidth > document.documentElement.clientWidth) faults.push("scrolls sideways");

    const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT), range = document.createRange();
    while (texts.nextNode()) {
        const text = texts.currentNode, holder = text.parentElement;
        if (!text.data.trim() || holder.closest("svg, select, textarea, .who summary") || !isShown(holder)) continue;
        range.selectNodeContents(text);
        const box = range.getBoundingClientRect(), scroller = scrollerOf(holder);
        if (!scroller && (box.left < -1 || box.right > document.documentElement.clientWidth + 1)) note("off screen", holder);
        for (let each = holder; each !== document.body && each !== scroller; each = each.parentElement) {
            if (!each.matches("button, .button") && getComputedStyle(each).overflow !== "hidden") continue;
            if (each.matches(".stack, .draw-pile, .choice:has(.path)")) break;  // Their counts sit on the edge.
            const room = each.getBoundingClientRect();
            if (box.right > room.right + 1 || box.left < room.left - 1 || box.bottom > room.bottom + 4) note("clipped", holder);
        }
        // A name or an address may be longer than any room.
        for (const word of holder.closest("bdi, [translate=no], code") ? [] : text.data.matchAll(/\\p{L}{2,}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (new Set([...range.getClientRects()].map((each) => Math.round(each.top))).size > 1) note(`broken word ${word[0]}`, holder);
        }
    }

    const isRacing = document.querySelector(".racing"), isCurtained = document.querySelector(".curtain:not([hidden])");
    for (const each of scope.querySelectorAll("button, a[href], summary, select, .seat .name, .seat .face, #prompt")) {
        if (!isShown(each) || each.matches(".slap") || (isCurtained && each.matches(".stack"))) continue;
        if (isRacing && each.closest(".arena")) continue;
        const isFixed = each.closest(".table") && !scrollerOf(each);
        if (!isFixed) each.scrollIntoView({block: "center"});
        const [box] = each.getClientRects();
        if (!box?.width) continue;
        if (isFixed && (box.bottom > innerHeight + 1 || box.top < -1 || box.right > innerWidth + 1)) note("out of reach", each);
        const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        if (!each.closest(".seat") && !each.contains(onTop)) note("covered", each);
    }
    const parts = [...scope.querySelectorAll(".seat .name, .seat .face, .piles, #color, .offer, #prompt")].filter(isShown);
    for (const [place, one] of parts.entries()) for (const other of parts.slice(place + 1)) {
        const a = one.getBoundingClientRect(), b = other.getBoundingClientRect();
        const overlap = Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
        if (overlap > 3 && one.closest(".seat, .piles, p") !== other.closest(".seat, .piles, p")) note(`under ${other.className}`, one);
    }
    scrollTo(0, 0);
    return faults;
}"""


async def faults(page, sizes):
    found, before = [], page.viewport_size
    for width, height in sizes:
        await page.set_viewport_size({"width": width, "height": height})
        found += [f"{width} x {height}, {each}" for each in await page.evaluate(_FAULTS)]
    await page.set_viewport_size(before)
    return found
