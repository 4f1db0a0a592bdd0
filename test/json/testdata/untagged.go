package untagged

type Names struct {
	HTTPVersion, UserID, ID, URLsSeen, A1B2, Already_Snake, X, Sha256Sum, ABCDef, PointX, S3bucket, A_b, Go_HTTPServer int

	Tagged int `json:"KeptAsIs"`
	Kept   int `json:",!omitempty"` //nolint:staticcheck // easyjson's option
	Inner  *Inner
}

type Inner struct{ OAuth2Token string }
