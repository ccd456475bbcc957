/**
 * Makes valid random queries for {@code generate}, the demo and tests, and sends them to a topic at
 * a set rate. The same seed always gives the same queries. Start reading at {@link
 * io.treegame.generate.QueryGenerator}. The package is internal.
 */
@NullMarked
package io.treegame.generate;

import org.jspecify.annotations.NullMarked;
