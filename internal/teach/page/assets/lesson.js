// Shows a lesson's prose, scene by scene.

/** @type {import("commands").Command[]} */
export const lessonCommands = [];
