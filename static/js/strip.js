// Play: marks a player's own characters in the party strip, which the server renders once for all the players.
"use strict";

(() => {
  function markOwn() {
    for (const row of document.querySelectorAll(`#characters [data-owner="${document.body.dataset.person}"]`)) row.classList.add("own");
  }

  document.addEventListener("muster:changed", markOwn);
  markOwn();
})();
