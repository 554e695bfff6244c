/** A big screen between matches. Its live part does the rest. */

import { keepScreenAwake } from "../matches/table/toolbar.js";

keepScreenAwake();
