#!lua flags=allow-oom
-- The first line declares a script that may write. A replica refuses it, though it does nothing.
