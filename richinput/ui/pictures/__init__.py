"""Pictures in a running application: the field's, the viewer, consent and the dock."""
