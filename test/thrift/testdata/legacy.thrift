enum Role { GUEST = 0, ADMIN = 7 }

union Contact {
  1: string email
  2: i64 phone
}

struct Account {
  1: required i64 id
  2: string name
  3: optional string nickname
  4: Role role
  5: optional Role former
  6: list<Role> roles
  7: optional list<string> tags
  8: optional binary photo
  9: optional map<Role, double> quotas
  10: optional Contact contact
  11: set<i32> groups (go.tag = 'serc:"set"')
  30: optional bool verified
  31: bool active
  32: i16 retries = 3
  1000: i8 level
}
