// Steps through `sampleGames`, which viewer.c writes into the page.
"use strict";
{
  const viewer = document.getElementById("viewer");
  const choice = viewer.querySelector("select");
  const board = new Board(viewer.firstElementChild);
  let ply = 0;

  const goTo = (wanted) => {
    const game = sampleGames[choice.selectedIndex];
    const { sides } = game.board;
    const last = game.frames.length - 1;
    ply = Math.max(0, Math.min(last, wanted));
    board.layOut(game.board, false);
    board.show(game.frames[ply].pieces, marksOfMove(game.frames[ply].move));
    const texts = game.frames.slice(1).map((frame) => frame.move.text);
    listMoves(viewer.querySelector(".moves"), texts, game.side, ply, goTo);
    viewer.querySelector("p").textContent =
      `${sides[0]}: ${game.players[0]}. ${sides[1]}: ${game.players[1]}. ` +
      `${describeEnd(sides, game.result, game.reason)}. Ply ${ply} of ${last}.`;
  };

  for (const { event, players } of sampleGames)
    choice.add(new Option(`${players[0]} v ${players[1]}${event ? ` (${event})` : ""}`));
  choice.addEventListener("change", () => goTo(0));
  for (const button of viewer.querySelectorAll("button"))
    button.addEventListener("click", () => goTo(ply + Number(button.dataset.plies)));
  viewer.addEventListener("keydown", (event) => {
    const plies = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (plies && event.target !== choice) goTo(ply + plies);
  });
  goTo(0);
}
