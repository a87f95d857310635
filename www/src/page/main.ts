// `sitedig-page.js`.

import { handBack } from "../shared/script.js";
import { resultsPage } from "./results-page.js";

handBack(resultsPage);
