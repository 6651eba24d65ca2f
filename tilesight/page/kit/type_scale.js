// An iPhone's own setting for the size of type reaches a page only through one of Apple's named fonts.
const APPLES_USUAL_PX = 17;
const LARGEST = 2; // what every screen is tested at

/** By how much the page's type is to grow. Other browsers apply their setting by themselves. */
export function typeScale() {
  if (!CSS.supports("font", "-apple-system-body")) return 1;
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.font = "-apple-system-body";
  const size = Number.parseFloat(getComputedStyle(probe).fontSize);
  probe.remove();
  return Math.min(LARGEST, Math.max(1, size / APPLES_USUAL_PX));
}
