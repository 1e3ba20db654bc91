// On a narrow screen the theme shows the contents in dialogs, and leaves them open after a choice.
document.addEventListener("click", (event) => {
  event.target.closest("dialog[id$=sidebar-modal] a[href]")?.closest("dialog").close();
});
