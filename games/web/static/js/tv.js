/** A big screen between matches. Its live part does the rest. */

import { keepScreenAwake } from "./table/toolbar.js";

keepScreenAwake();
