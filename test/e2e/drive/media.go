package drive

import (
	"context"
	"fmt"
	"net/http"
)

// Media is as much of an upload as the tests look at.
type Media struct {
	ID, Type, Status string
	Width, Height    int
	Error            *struct{ Message string }
	Variants         map[string]struct{ URL string }
}

// Upload sends a file by an upload URL, and waits until it has been processed or refused.
func (c Client) Upload(ctx context.Context, file []byte) (Media, error) {
	var ticket struct{ MediaID, UploadURL string }
	if err := c.Do(ctx, http.MethodPost, "/api/v1/media/upload-url", map[string]int{"size": len(file)}, &ticket); err != nil {
		return Media{}, err
	}
	if err := (Client{URL: ticket.UploadURL}).Do(ctx, http.MethodPut, "", Text(file), nil); err != nil {
		return Media{}, err
	}
	path := "/api/v1/media/" + ticket.MediaID
	if err := c.Do(ctx, http.MethodPost, path+"/finalize", nil, nil); err != nil {
		return Media{}, err
	}
	var media Media
	err := Await(ctx, "the upload to be processed", func(ctx context.Context) error {
		if err := c.Do(ctx, http.MethodGet, path, nil, &media); err != nil {
			return err
		}
		if media.Status != "ready" && media.Status != "failed" {
			return fmt.Errorf("it is %s", media.Status)
		}
		return nil
	})
	if err == nil && media.Error != nil {
		err = fmt.Errorf("the upload was refused: %s", media.Error.Message)
	}
	return media, err
}

// Show publishes a post with an upload, and returns the upload as the post's readers get it.
func (c Client) Show(ctx context.Context, upload Media) (Media, error) {
	var post struct{ Media []Media }
	if err := c.Do(ctx, http.MethodPost, "/api/v1/posts", map[string]any{"text": "Look", "mediaIds": []string{upload.ID}}, &post); err != nil {
		return Media{}, err
	}
	if len(post.Media) != 1 {
		return Media{}, fmt.Errorf("the post has %d attachments", len(post.Media))
	}
	return post.Media[0], nil
}
