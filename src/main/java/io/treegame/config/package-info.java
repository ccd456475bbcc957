/** Internal. Every setting, defined once, and the checks on the values that users give. */
@NullMarked
package io.treegame.config;

import org.jspecify.annotations.NullMarked;
