// The texts that only the results page needs.

import { page as english } from "../../locales/en.json";
import type { Seat } from "../shared/parts.js";

export const say = ({ words }: Seat, key: keyof typeof english): string => words.say(key, "", english[key]);
