// Lets the reader ask for more than the boxes show.
import { detail, hasInternals, toggleDetail } from "model";
import { openNext } from "opened";
import { player } from "player";

/** @type {(name: "internals"|"addresses", key: string, help: string) => import("commands").Command} */
function toggle(name, key, help) {
  function run() {
    toggleDetail(name);
    player.goTo(player.step, player.since);
  }
  return { name, key, help, bar: "zoom", label: name, run, isOn: () => detail[name] };
}

/** @type {import("commands").Command[]} */
export const detailCommands = [
  { name: "open", key: "o", help: "open the next box, as a click on it does", run: openNext },
  ...(hasInternals ? [toggle("internals", "r", "the raw fields and blocks of containers, and literals")] : []),
  toggle("addresses", "&", "the addresses of boxes and the values of pointers"),
];
