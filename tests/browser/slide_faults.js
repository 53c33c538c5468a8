// What is wrong with the slide on the screen, as a list of sentences.
() => {
  const slide = document.querySelector(".plaviz-scene.slide");
  const isPhone = innerWidth < 640;
  const shown = (selector) => [...slide.querySelectorAll(selector)].filter((each) => each.checkVisibility() && each.getBoundingClientRect().width);
  const isWithin = (box, around) => box.left >= around.left - 1 && box.right <= around.right + 1 && box.top >= around.top - 3 && box.bottom <= around.bottom + 3;
  const screen = { left: 0, right: innerWidth, top: isPhone ? -1e9 : 0, bottom: isPhone ? 1e9 : innerHeight };
  const faults = [];

  const pictures = shown(".plaviz-stage, .plaviz-chart, .diagram, .table, .follow, .pixels, .explainer .bars").map((each) => each.getBoundingClientRect());
  const share = pictures.reduce((sum, { width, height }) => sum + width * height, 0) / (innerWidth * innerHeight);
  if (share < (isPhone ? 0.2 : 0.5)) faults.push(`the pictures have ${share.toFixed(2)} of the screen`);
  if (!pictures.every((box) => isWithin(box, screen))) faults.push("a picture is outside the screen");
  if (slide.scrollWidth > slide.clientWidth || (!isPhone && slide.scrollHeight > slide.clientHeight)) faults.push("the slide overflows");
  const boundaries = shown(":is(.panel, .worked, .pocket) .js-plotly-plot").map((plot) => plot._fullLayout._size);
  for (const { w, h } of boundaries) if (h < (isPhone || boundaries.length > 2 ? 200 : 280) || w < 200) faults.push(`a boundary's plot is ${w} by ${h}`);

  const words = [];
  const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const [parent, text, range] = [node.parentElement, node.textContent.trim(), new Range()];
    range.selectNodeContents(node);
    let box = range.getBoundingClientRect();
    // A digit fills only the middle of its line.
    if (parent.closest(".ytick")) box = new DOMRect(box.x, box.y + box.height / 5, box.width, 0.6 * box.height);
    if (!text || !box.width || !parent.checkVisibility() || parent.closest("select, details")) continue;
    // A phone may scroll a wide table sideways.
    const scrolls = isPhone && parent.closest(".table, .terms");
    const clips = [screen];
    for (let each = parent; each !== slide; each = each.parentElement) {
      const { overflowX, contain, position } = getComputedStyle(each);
      if (position === "fixed") break;
      if ((overflowX !== "visible" || contain === "strict") && !each.closest(".js-plotly-plot")) clips.push(each.getBoundingClientRect());
    }
    if (!scrolls && !clips.every((clip) => isWithin(box, clip))) faults.push(`“${text}” is cut`);
    const least = isPhone ? 14 : innerWidth >= 1920 ? 21 : 18;
    const isIndex = parent.closest("msub, msup, msubsup, mfrac, tspan[style*='70%']");
    if (!isIndex && Number.parseFloat(getComputedStyle(parent).fontSize) < least - 0.05) faults.push(`“${text}” is small`);
    if (parent.closest("svg")) words.push({ text, box });
  }
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.45 * Math.min(a.height, b.height, a.width * 3);
  for (const [k, one] of words.entries()) for (const other of words.slice(0, k)) if (overlap(one.box, other.box)) faults.push(`“${one.text}” overlaps “${other.text}”`);
  return faults;
};
