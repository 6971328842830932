package rest

func (s *server) notificationRoutes() {}
