package model

// MarshalBinary is what a cache calls.
func (c *Cached) MarshalBinary() ([]byte, error) { return c.AppendMsgpack(nil) }

// UnmarshalBinary is what a cache calls.
func (c *Cached) UnmarshalBinary(data []byte) error { return c.DecodeMsgpack(data) }
