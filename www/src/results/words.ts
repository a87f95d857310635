// The texts that only results need.

import { results as english } from "../../locales/en.json";
import type { Seat } from "../shared/parts.js";

export const say = ({ words }: Seat, key: keyof typeof english, value?: string | number): string =>
  words.say(key, value, value === 1 && key === "count" ? english["count-one"] : english[key]);
