// Lets the reader ask for more than the boxes show.

/** @type {import("commands").Command[]} */
export const detailCommands = [];
