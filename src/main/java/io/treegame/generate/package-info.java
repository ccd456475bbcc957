/** Internal. Makes seeded queries, and sends queries to a topic at a set rate. */
@NullMarked
package io.treegame.generate;

import org.jspecify.annotations.NullMarked;
