/** Copy a box's text. Resolves to what to tell the user. @param {HTMLInputElement} box */
export async function copyFrom(box) {
  box.select();
  try {
    await navigator.clipboard.writeText(box.value);
    return "Copied.";
  } catch {
    return "This browser does not let the page copy. The text is selected, so copy it yourself.";
  }
}
