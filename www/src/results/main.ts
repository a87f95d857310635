// `sitedig-results.js`.

import { handBack } from "../shared/script.js";
import { presenter } from "./presenter.js";

handBack(presenter);
