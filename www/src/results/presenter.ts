// The part of the box that a page which is only read does not need.

import { adoptStyles } from "../shared/dom.js";
import type { Presenter } from "../shared/presenter.js";
import { nextTask } from "../shared/task.js";
import { drawFilters } from "./filters.js";
import { highlight } from "./highlight.js";
import { markNames } from "./marks.js";
import { drawResult, rehearse } from "./result.js";
import styles from "./results.css";

export const presenter: Presenter = {
  prepare(frame, sample) {
    adoptStyles(frame.getRootNode() as ShadowRoot, styles, 1);
    setTimeout(() => rehearse(frame, sample));
  },

  async draw(reader, { query, filters }, answer, popup, tag) {
    const names = await markNames(await reader.index(), answer, answer.corrected ?? query, reader.lang());
    // Marking, drawing and laying out would make one long task.
    await nextTask();
    const results = answer.results.map((result, at) => drawResult(result, at + 1, popup, names));
    await nextTask();
    return { results, toggles: drawFilters(answer, filters, tag) };
  },

  highlight,
};
