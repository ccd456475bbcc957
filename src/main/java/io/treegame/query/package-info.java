/**
 * Internal. Turns a query's bytes into an outcome. Every command that answers queries uses this
 * package.
 */
@NullMarked
package io.treegame.query;

import org.jspecify.annotations.NullMarked;
