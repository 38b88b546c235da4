"""Pictures of boards, trees, charts and tables. Drawing only."""
