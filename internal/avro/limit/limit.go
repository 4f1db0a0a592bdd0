// Package limit holds the bounds that Avro's primitives, its files and its compiler share.
package limit

// Precision is the most digits that a decimal may have.
const Precision = 127

// EmptyItemCost is what an item of no bytes counts against the memory limit.
// The input's size says nothing of how many there can be, so something else must.
const EmptyItemCost = 256
